import { CircleCheck, CircleX, Play, TriangleAlert } from "lucide-react";
import { fineClock } from "@/lib/call/moments";
import { CRITERIA, type Turn } from "@/lib/call/run";
import { cn } from "@/lib/cn";

export type Ruling = Turn["rulings"][number];
export type OnQuotation = (at: number) => void;

const LOOKS = {
  passed: [CircleCheck, "text-good", "passed"],
  failed: [CircleX, "text-bad", "failed"],
  advice: [TriangleAlert, "text-warn", "advice"],
} as const;

function besideTheRule(ruling: Ruling, turn: Turn) {
  if (ruling.criterion !== "tool_choice") return null;
  const byRule = turn.tool_call_correct;
  if (byRule == null) return "The script expects nothing of this turn's calls.";
  const stance = byRule === ruling.passed ? "agrees" : "disagrees";
  return `The rule ${stance}: it ${byRule ? "passed" : "failed"} this turn's calls.`;
}

type Props = { ruling: Ruling; turn: Turn; onPlay: OnQuotation };

export function RulingNote({ ruling, turn, onPlay }: Props) {
  const { criterion, passed, advisory } = ruling;
  const [Icon, colour, word] = LOOKS[passed ? "passed" : advisory ? "advice" : "failed"];
  const name = criterion === "evaluation" ? ruling.name : CRITERIA[criterion];
  return (
    <li aria-label={name} className="flex gap-2">
      <Icon className={cn("mt-0.75 size-3.5 shrink-0", colour)} />
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="flex justify-between gap-2">
          {name}
          <span className="shrink-0 text-faint text-xs leading-5">{word}</span>
        </p>
        <p dir="auto" className="text-muted text-xs">
          {ruling.reason} <span className="text-faint">{besideTheRule(ruling, turn)}</span>
        </p>
        {ruling.quotations.map(({ text, speaker, at_ms: at }) => (
          <button
            key={`${at} ${text}`}
            type="button"
            title={`Play this moment (${speaker})`}
            onClick={() => onPlay(at)}
            className="mt-1 flex w-full items-start gap-2 rounded-r border-line-strong border-l-2 px-2 py-0.5 text-left text-xs hover:bg-hover"
          >
            <q dir="auto" className="min-w-0 flex-1">
              {text}
            </q>
            <span className="flex h-4 shrink-0 items-center gap-1 text-accent tabular-nums">
              <Play aria-label="Play" className="size-2.5 fill-current" />
              {fineClock(at)}
            </span>
          </button>
        ))}
      </div>
    </li>
  );
}
