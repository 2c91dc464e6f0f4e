import type { ReactNode } from "react";
import type { Side, Turn } from "@/lib/call/run";
import { cn } from "@/lib/cn";
import { VOICE } from "./Lanes";

export function Said({ side, children }: { side: Side | "tool"; children: ReactNode }) {
  return (
    <div className="flex gap-2">
      <span
        className={cn(
          "w-10 shrink-0 font-medium text-xs capitalize leading-5",
          side === "tool" ? "text-tool" : VOICE[side],
        )}
      >
        {side}
      </span>
      <div dir="auto" className="wrap-anywhere min-w-0 flex-1">
        {children}
      </div>
    </div>
  );
}

const SILENCES = {
  answered: "The reply has no transcript.",
  unanswered: "No reply could be heard.",
  not_measured: "The call ended before this turn did.",
};

export function Reply({ turn }: { turn: Turn }) {
  if (!turn.transcript_output) return <span className="text-faint">{SILENCES[turn.status]}</span>;
  return (
    <>
      {turn.transcript_output}
      {turn.interruption_stop_latency_ms != null && (
        <span className="text-faint"> (the caller cut in)</span>
      )}
      {turn.transcript_source === "recognised" && (
        <span className="text-faint"> (recognised from the audio)</span>
      )}
    </>
  );
}

export function Question({ turn }: { turn: Turn }) {
  return turn.text_input ?? <span className="text-faint">A recorded clip with no text.</span>;
}
