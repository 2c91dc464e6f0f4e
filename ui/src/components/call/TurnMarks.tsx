import { Wrench, X } from "lucide-react";
import { memo } from "react";
import { type Failure, failuresIn } from "@/lib/call/moments";
import { callText, checkName, outcomeOf, type Turn } from "@/lib/call/run";
import { boxOf, placeOf, type View } from "@/lib/call/useView";
import { cn } from "@/lib/cn";
import { ms } from "@/lib/format";

export type MarkActions = { onTurn: (turn: Turn) => void; onFailure: (failure: Failure) => void };

type Props = MarkActions & { turn: Turn; view: View; width: number; current: boolean };

const FIGURE =
  "absolute whitespace-nowrap rounded px-1 font-medium text-[11px] leading-4 tabular-nums";
/** A turn narrower than this has no room for figures. */
const LABELLED_PX = 52;
const NAMED_TOOL_PX = 150;

/**
 * One turn, laid over the lanes. The marks are for the pointer: the transcript and the shortcuts
 * reach the same things without hundreds of tab stops.
 */
export const TurnMarks = memo(function TurnMarks(props: Props) {
  const { turn, view, width, current, onTurn, onFailure } = props;
  const { start_ms: start, end_ms: end, caller_end_ms: asked, barge_in_ms: cutIn } = turn;
  if (start == null || end == null) return null;
  const px = (length: number) => (length / view.span) * width;
  const labelled = px(end - start) >= LABELLED_PX;
  const { time_to_first_audio_ms: wait, interruption_stop_latency_ms: stop } = turn;
  const failed = outcomeOf(turn) !== "passed";

  return (
    <>
      <button
        type="button"
        tabIndex={-1}
        title={`Play ${turn.utterance_id}`}
        onClick={() => onTurn(turn)}
        style={boxOf(view, start, Math.min(end, cutIn ?? end))}
        className={cn(
          "pointer-events-auto absolute top-5 h-5 truncate rounded border-surface border-r-2 text-left font-medium text-[11px]",
          labelled && "px-1.5",
          failed ? "bg-bad/12 text-bad hover:bg-bad/20" : "bg-hover text-muted hover:bg-active",
          current && (failed ? "bg-bad/25" : "bg-accent/15 text-accent"),
        )}
      >
        {labelled && turn.utterance_id}
      </button>
      {asked != null && wait != null && (
        <span
          className="absolute top-11 bottom-6 flex items-center justify-center bg-warn/15"
          style={boxOf(view, asked, asked + wait)}
        >
          {labelled && <span className={cn(FIGURE, "bg-surface text-warn")}>{ms(wait)}</span>}
        </span>
      )}
      {labelled && asked != null && (turn.cut_in || turn.status === "unanswered") && (
        <span
          className="absolute top-11 bottom-6 flex items-center justify-center"
          style={{ left: placeOf(view, asked) }}
        >
          <span className={cn(FIGURE, "text-bad")}>{turn.cut_in ? "cut in" : "no reply"}</span>
        </span>
      )}
      {labelled && cutIn != null && stop != null && (
        <span
          className={cn(FIGURE, "bottom-6 bg-surface/85 text-series-2")}
          style={{ left: `calc(${placeOf(view, cutIn + stop)} + 2px)` }}
        >
          stop {ms(stop)}
        </span>
      )}
      {turn.tool_calls.map((call, index) => (
        <span
          // biome-ignore lint/suspicious/noArrayIndexKey: a finished run's calls never move.
          key={index}
          title={callText(call)}
          className="pointer-events-auto absolute bottom-0.5 flex h-4.5 items-center gap-1 border-tool border-l text-[11px] text-tool"
          style={{ left: placeOf(view, call.called_ms) }}
        >
          <span
            className="absolute inset-y-0 bg-tool/15"
            style={{ width: px((call.returned_ms ?? call.called_ms) - call.called_ms) }}
          />
          {labelled && <Wrench className="ml-1 size-3 shrink-0" />}
          {index === turn.tool_calls.length - 1 && px(end - start) >= NAMED_TOOL_PX / 2 && (
            <span className="truncate" style={{ maxWidth: px(end - start) * 0.7 }}>
              {call.name}
            </span>
          )}
        </span>
      ))}
      {failuresIn(turn).map((failure, index) => (
        <button
          // biome-ignore lint/suspicious/noArrayIndexKey: a finished run's checks never move.
          key={index}
          type="button"
          tabIndex={-1}
          title={`${checkName(failure.check)}: ${failure.check.reason ?? "failed"}`}
          onClick={() => onFailure(failure)}
          style={{ left: placeOf(view, failure.at), marginTop: labelled ? (index % 3) * 17 : 0 }}
          className={cn(
            "pointer-events-auto absolute top-11 grid -translate-x-1/2 place-items-center rounded-full bg-bad text-surface",
            labelled ? "size-4 ring-2 ring-surface" : "size-1.5",
          )}
        >
          {labelled && <X className="size-3" strokeWidth={3} />}
        </button>
      ))}
    </>
  );
});
