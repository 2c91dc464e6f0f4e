import { Code } from "@/components/Code";
import { fineClock } from "@/lib/call/moments";
import type { ToolCall } from "@/lib/call/run";
import { ms } from "@/lib/format";

export const json = (value: unknown) => JSON.stringify(value ?? null, null, 2);

export function ToolUse({ call }: { call: ToolCall }) {
  const { called_ms: called, returned_ms: returned, malformed_args: malformed } = call;
  return (
    <>
      <p className="flex items-baseline justify-between gap-2 text-xs">
        <code className="wrap-anywhere text-tool">{call.name}</code>
        <span className="text-faint tabular-nums">{fineClock(called)}</span>
      </p>
      <p className={malformed == null ? "text-faint text-xs" : "text-bad text-xs"}>
        {malformed == null ? "Arguments" : "Arguments, which are not a JSON object"}
      </p>
      <Code label="the arguments">{malformed ?? json(call.args)}</Code>
      {returned == null ? (
        <p className="text-warn text-xs">No result was returned.</p>
      ) : (
        <>
          <p className="text-faint text-xs">Result, after {ms(returned - called)}</p>
          <Code label="the result">{json(call.result)}</Code>
        </>
      )}
    </>
  );
}
