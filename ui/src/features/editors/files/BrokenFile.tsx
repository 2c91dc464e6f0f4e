import { RefreshCw } from "lucide-react";
import type { Schemas } from "@/api/client";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Page } from "@/components/Page";
import { Callout } from "@/components/States";
import { cn } from "@/lib/cn";
import { DeleteButton } from "./DeleteButton";
import { KINDS, type Kind, stemOf } from "./kinds";
import type { Opened } from "./requests";

type Props = { kind: Kind; opened: Opened; fault: Schemas["Fault"]; onReload: () => void };

export function BrokenFile({ kind, opened, fault, onReload }: Props) {
  const lines = fault.lines.map((text, at) => ({ text, number: fault.first_line + at }));
  return (
    <Page
      title={stemOf(opened.file)}
      parent={{ to: KINDS[kind].url, label: KINDS[kind].title }}
      badges={<Badge tone="bad">Broken</Badge>}
      className="max-w-5xl"
      actions={
        <>
          <DeleteButton kind={kind} opened={opened} />
          <Button icon={RefreshCw} onClick={() => onReload()}>
            Read it again
          </Button>
        </>
      }
    >
      <Callout tone="bad">
        {opened.path}
        {fault.line && `, line ${fault.line}`}: {fault.message}
      </Callout>
      {lines.length > 0 && (
        <pre className="overflow-x-auto rounded-lg border bg-canvas py-2 text-xs leading-6">
          {lines.map(({ text, number }) => (
            <span key={number} className={cn("block pr-4", number === fault.line && "bg-bad/10")}>
              <span className="inline-block w-12 select-none pr-4 text-right text-faint">
                {number}
              </span>
              {text}
            </span>
          ))}
        </pre>
      )}
      <p className="text-muted">
        Mend it in a text editor. The panel does not write to a file that it cannot read.
      </p>
    </Page>
  );
}
