import { Wrench } from "lucide-react";
import { useMemo } from "react";
import { callText, type Run } from "@/lib/call/run";
import { placeOf, type View } from "@/lib/call/useView";

const ICON_PX = 20;
const NAME_PX = 56;

/** Each tool call, shaded for as long as it ran, and named where the next one leaves room. */
export function ToolMarks({ run, view, width }: { run: Run; view: View; width: number }) {
  const calls = useMemo(
    () => run.turns.flatMap((turn) => turn.tool_calls).sort((a, b) => a.called_ms - b.called_ms),
    [run],
  );
  const px = (length: number) => (length / view.span) * width;
  const end = view.from + view.span;

  return calls.map((call, index) => {
    const { called_ms: called, returned_ms: returned } = call;
    if ((returned ?? called) < view.from || called > end) return null;
    const room = px(Math.min(end, calls[index + 1]?.called_ms ?? end) - called);
    return (
      <span
        // biome-ignore lint/suspicious/noArrayIndexKey: a finished run's calls never move.
        key={index}
        title={callText(call)}
        className="pointer-events-auto absolute bottom-0.5 flex h-4.5 items-center gap-1 border-tool border-l text-[11px] text-tool"
        style={{ left: placeOf(view, called), maxWidth: Math.max(1, room - 4) }}
      >
        <span
          className="absolute inset-y-0 bg-tool/15"
          style={{ width: px((returned ?? called) - called) }}
        />
        {room >= ICON_PX && <Wrench className="ml-1 size-3 shrink-0" />}
        {room >= NAME_PX && <span className="truncate">{call.name}</span>}
      </span>
    );
  });
}
