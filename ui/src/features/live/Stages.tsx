import { AudioLines, Cable, Gauge, type LucideIcon, Mic } from "lucide-react";
import { cn } from "@/lib/cn";
import { plural } from "@/lib/format";
import type { CallState } from "./callState";

// About -45 dBFS, and long enough to bridge the gap between two words.
const AUDIBLE = 0.005;
const HOLD_MS = 400;

/** `doing` lights the stage. Without it, the stage shows `resting`. */
type Stage = { name: string; icon: LucideIcon; doing: string | false; resting: string };

function stagesOf(call: CallState, turns?: number): Stage[] {
  const { activity, exchanges, levels, nowMs, scores, status } = call;
  const spoken = exchanges.filter((each) => each.turnId !== null);
  const scored = [...scores.values()].filter((turn) => turn.status !== "not_taken");
  const replies = spoken.filter((each) => each.onsetMs !== undefined).length;
  const dialling = status?.stage === "calling" && !activity.connected && !activity.ended;
  const over = activity.ended || status?.stage === "done";
  const recent = levels.filter((level) => level.t_ms > nowMs - HOLD_MS);
  const audible = recent.length ? recent.some((level) => level.agent > AUDIBLE) : activity.playing;
  return [
    {
      name: "Audio Injector",
      icon: Mic,
      doing:
        nowMs < activity.injectingUntilMs &&
        `Speaking turn ${spoken.length}${turns ? ` of ${turns}` : ""}`,
      resting: `${turns ? `${spoken.length} of ` : ""}${plural(turns ?? spoken.length, "turn")} spoken`,
    },
    {
      name: "Provider Adapter",
      icon: Cable,
      doing:
        (dialling && "Connecting") ||
        (activity.awaiting !== null && "Waiting on a tool") ||
        (activity.responding !== null && "Responding"),
      resting: activity.connected && !over ? "Connected" : over ? "Closed" : "Not connected",
    },
    {
      name: "Audio Capture",
      icon: AudioLines,
      doing: !over && audible && "Hearing the agent",
      resting: `${replies} ${replies === 1 ? "reply" : "replies"} heard`,
    },
    {
      name: "Metrics Collector",
      icon: Gauge,
      doing:
        (status?.stage === "scoring" && "Scoring the call") ||
        (nowMs - (call.log.at(-1)?.atMs ?? -HOLD_MS) < HOLD_MS && `Event ${call.seq}`),
      resting: `${plural(scored.length, "turn")} scored`,
    },
  ];
}

type Props = {
  call: CallState;
  /** Unknown for a simulated caller. */
  turns?: number;
  /** False when what is known may be out of date, and nothing is lit. */
  current: boolean;
};

export function Stages({ call, turns, current }: Props) {
  return (
    <ol aria-label="Stages" className="grid @2xl:grid-cols-4 grid-cols-2 gap-2">
      {stagesOf(call, turns).map(({ name, icon: Icon, doing, resting }) => {
        const lit = current && doing !== false;
        return (
          <li
            key={name}
            aria-current={lit}
            className={cn(
              "flex min-w-0 items-center gap-2.5 rounded-md border px-2.5 py-1.5 transition-colors",
              lit && "border-accent/50 bg-accent/8",
            )}
          >
            <Icon
              className={cn("@max-sm:hidden size-4 shrink-0", lit ? "text-accent" : "text-faint")}
            />
            <div className="min-w-0">
              <p className="truncate font-medium">{name}</p>
              <p
                className={cn("truncate text-xs tabular-nums", lit ? "text-accent" : "text-faint")}
              >
                {lit ? doing : resting}
              </p>
            </div>
          </li>
        );
      })}
    </ol>
  );
}
