import { Badge } from "@/components/Badge";
import { plural } from "@/lib/format";
import { type Catalog, scriptsAt } from "./catalog";

type Props = { catalog: Catalog; chosen: string[]; limit: number };

export function ScriptsPreview({ catalog, chosen, limit }: Props) {
  const scripts = [...new Set(chosen.flatMap((path) => scriptsAt(catalog, path)))];
  return (
    <ol aria-label="In this batch" className="max-h-112 overflow-y-auto border-t py-1.5">
      {scripts.map(({ path, file, description, turns, simulated_calls: calls }) => (
        <li key={path} className="flex items-baseline gap-3 px-4 py-1">
          <span className="truncate font-medium">{file}</span>
          <span className="min-w-0 flex-1 truncate text-muted">
            {description ?? calls.join(", ")}
          </span>
          {turns == null ? (
            <Badge tone="bad">Broken</Badge>
          ) : (
            <span className="shrink-0 text-faint text-xs tabular-nums">
              {calls.length
                ? plural(calls.length, "simulated call")
                : plural(Math.min(turns, limit), "turn")}
            </span>
          )}
        </li>
      ))}
    </ol>
  );
}
