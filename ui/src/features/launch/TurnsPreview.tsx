import { Wrench } from "lucide-react";
import { api, messageOf, type Schemas } from "@/api/client";
import { Badge } from "@/components/Badge";
import { BehaviorBadge } from "@/components/call/BehaviorBadge";
import { Skeleton } from "@/components/States";
import { wordlessText } from "@/lib/call/behaviors";
import { cn } from "@/lib/cn";
import { WHOLE_LIST } from "./catalog";

function expectedTools({ expect }: Schemas["Turn"]): string[] {
  if (Array.isArray(expect?.tools)) return [...new Set(expect.tools.map((call) => call.tool))];
  return expect?.tool ? [expect.tool] : [];
}

type Props = { template: string; script: string; limit: number };

export function TurnsPreview({ template, script, limit }: Props) {
  const query = { ...WHOLE_LIST, ...(script ? { script } : { template }) };
  const { data, error } = api.useQuery("get", "/api/scripts/turns", { params: { query } });
  if (error) return <p className="wrap-anywhere border-t p-4 text-muted">{messageOf(error)}</p>;
  if (!data) return <Skeleton className="m-4 mt-0 h-40" />;
  if (!data.total) return <p className="border-t p-4 text-muted">There are no turns to speak.</p>;
  return (
    <ol aria-label="Turns" className="max-h-112 overflow-y-auto border-t py-1.5">
      {data.items.map((turn, index) => (
        <li key={turn.id} className="flex items-baseline gap-3 px-4 py-1">
          <span className="w-5 shrink-0 text-right text-faint text-xs tabular-nums">
            {index + 1}
          </span>
          <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2">
            <span className={cn("wrap-anywhere mr-auto", index >= limit && "text-faint")}>
              {turn.text ??
                (turn.keys && `Presses ${turn.keys}`) ??
                turn.audio ??
                wordlessText(turn.behavior?.type)}
            </span>
            {index >= limit ? (
              <span className="h-5 text-faint text-xs leading-5">Left out</span>
            ) : (
              <>
                {turn.when && <Badge>Branch</Badge>}
                <BehaviorBadge type={turn.behavior?.type} />
                {expectedTools(turn).map((tool) => (
                  <Badge key={tool} className="max-w-full font-mono font-normal">
                    <Wrench className="size-3 shrink-0 text-tool" />
                    <span className="truncate">{tool}</span>
                  </Badge>
                ))}
              </>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}
