import { TriangleAlert } from "lucide-react";
import type { Run } from "@/lib/call/run";
import { cn } from "@/lib/cn";
import { count, dollars, ms, NOT_MEASURED, percent, plural } from "@/lib/format";

type Figure = { name: string; value: string; note: string; bad?: boolean; timed?: boolean };

function figuresOf(metrics: Run["metrics"]): Figure[] {
  const { total_turns: total, measured_turns: measured, passed_turns: passed } = metrics;
  const accuracy = metrics.tool_call_accuracy_rate;
  return [
    {
      name: "Turns passed",
      value: measured ? `${count(passed)} of ${count(measured)}` : NOT_MEASURED,
      note:
        measured < total
          ? `${count(total - measured)} not measured`
          : `${count(metrics.answered_turns)} answered`,
      bad: passed < measured,
    },
    {
      name: "First audio, median",
      value: ms(metrics.p50_ttfa_ms),
      note: `mean ${count(metrics.average_ttfa_ms)} · p95 ${count(metrics.p95_ttfa_ms)}`,
      timed: true,
    },
    {
      name: "Barge-in stop, mean",
      value: ms(metrics.average_interruption_stop_latency_ms),
      note: `${percent(metrics.yield_rate)} yielded`,
      timed: true,
    },
    {
      name: "Tool accuracy",
      value: percent(accuracy),
      note: `over ${plural(metrics.tool_turns, "turn")}`,
      bad: accuracy != null && accuracy < 1,
    },
    {
      name: "Hallucinations",
      value: count(metrics.hallucination_count),
      note: `checked by ${metrics.hallucination_methods.join(" and ")}`,
      bad: Boolean(metrics.hallucination_count),
    },
    { name: "Cost", value: dollars(metrics.cost_usd), note: `prices of ${metrics.prices_dated}` },
  ];
}

export function Figures({ metrics }: { metrics: Run["metrics"] }) {
  return (
    <dl className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line sm:grid-cols-3 xl:grid-cols-6">
      {figuresOf(metrics).map(({ name, value, note, bad, timed }) => {
        const measured = value !== NOT_MEASURED;
        const doubted = timed && measured && metrics.timings_trustworthy === false;
        return (
          <div key={name} className="bg-surface px-4 py-2.5">
            <dt className="truncate text-muted text-xs">{name}</dt>
            <dd
              className={cn(
                "font-semibold text-xl tabular-nums tracking-tight",
                bad && "text-bad",
                (doubted || !measured) && "text-faint",
              )}
            >
              {value}
            </dd>
            {doubted ? (
              <dd className="flex items-center gap-1 text-warn text-xs">
                <TriangleAlert className="size-3" /> untrustworthy
              </dd>
            ) : (
              <dd className="text-faint text-xs">{measured ? note : "not measured"}</dd>
            )}
          </div>
        );
      })}
    </dl>
  );
}
