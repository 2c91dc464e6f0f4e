import type { Schemas } from "@/api/client";
import { Card } from "@/components/Page";
import { Tip } from "@/components/Tip";
import { count, ms, plural } from "@/lib/format";
import type { Contender } from "./contenders";
import { Swatch } from "./Swatch";

type Spread = Schemas["Distribution"];

const ROW = "grid gap-x-4 sm:grid-cols-[9rem_1fr]";
const TICKS = [0, 0.25, 0.5, 0.75, 1];
const PERCENTILES = [
  ["Quickest", "min_ms"],
  ["p5", "p5_ms"],
  ["p25", "p25_ms"],
  ["Median", "p50_ms"],
  ["p75", "p75_ms"],
  ["p95", "p95_ms"],
  ["Slowest", "max_ms"],
] as const;

export function LatencySpread({ contenders, endMs }: { contenders: Contender[]; endMs: number }) {
  return (
    <Card
      title="Time to first audio"
      description="Answered turns. Box: p25 to p75. Line: p5 to p95."
    >
      {contenders.map(({ id, label, colour, totals, ttfa }) => (
        <div key={id} className={ROW}>
          <div className="flex min-w-0 gap-x-2 max-sm:items-center max-sm:pt-2 sm:flex-col sm:justify-center">
            <p className="flex min-w-0 items-center gap-2 font-medium">
              <Swatch colour={colour} />
              <span className="truncate">{label}</span>
            </p>
            {ttfa && (
              <p className="text-faint text-xs sm:pl-4">
                {plural(totals.timed_turns, "turn")}
                {ttfa.beyond_axis > 0 && `, ${count(ttfa.beyond_axis)} off the scale`}
                {ttfa.below_axis > 0 && `, ${count(ttfa.below_axis)} below zero`}
              </p>
            )}
          </div>
          {ttfa ? (
            <Plot label={label} spread={ttfa} colour={colour} endMs={endMs} />
          ) : (
            <p className="flex h-16 items-center text-faint">{whyNotTimed(totals)}</p>
          )}
        </div>
      ))}
      <div className={ROW} aria-hidden hidden={!contenders.some(({ ttfa }) => ttfa)}>
        <div className="flex justify-between border-t pt-1.5 text-faint text-xs tabular-nums sm:col-start-2">
          {TICKS.map((tick) => (
            <span
              key={tick}
              className="flex w-0 justify-center whitespace-nowrap first:justify-start last:justify-end"
            >
              {tick === 0 ? ms(0) : count(tick * endMs)}
            </span>
          ))}
        </div>
      </div>
    </Card>
  );
}

function whyNotTimed({ completed_runs, timed_runs }: Schemas["AgentTotals"]) {
  if (!completed_runs) return "Not measured: no run has completed.";
  if (!timed_runs) return "Not measured: no run's timings can be trusted.";
  return "Not measured: no turn was answered.";
}

type PlotProps = { label: string; spread: Spread; colour: string; endMs: number };

function Plot({ label, spread, colour, endMs }: PlotProps) {
  const share = (value: number) => Math.max(0, Math.min(1, value / endMs)) * 100;
  const at = (value: number) => `${share(value)}%`;
  const binWidth = 100 / spread.counts.length;
  const tallest = Math.max(1, ...spread.counts);
  const bars = spread.counts
    .map((turns, bin) => ({ left: bin * binWidth, turns }))
    .filter(({ turns }) => turns > 0)
    .map(({ left, turns }) => ({ left, height: Math.max(1.5, (turns / tallest) * 34) }));
  const figures = PERCENTILES.map(([name, key]) => [name, ms(spread[key])]);
  const details = (
    <dl className="tabular-nums">
      {figures.map(([name, value]) => (
        <div key={name} className="flex justify-between gap-6">
          <dt className="text-muted">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
  return (
    <Tip text={details}>
      <button
        type="button"
        aria-label={`${label}: ${figures.map((pair) => pair.join(" ")).join(", ")}`}
        className="cursor-default! hover:bg-hover/50"
      >
        <svg aria-hidden className="h-16 w-full overflow-visible" fill={colour}>
          {TICKS.map((tick) => (
            <rect key={tick} x={`${tick * 100}%`} width={1} height="100%" className="fill-line" />
          ))}
          {bars.map(({ left, height }) => (
            <rect
              key={left}
              x={`${left + binWidth * 0.05}%`}
              width={`${binWidth * 0.9}%`}
              y={42 - height}
              height={height}
              rx={1.5}
              opacity={0.4}
            />
          ))}
          <line x1={at(spread.p5_ms)} x2={at(spread.p95_ms)} y1={51} y2={51} stroke={colour} />
          <rect
            x={at(spread.p25_ms)}
            width={`${share(spread.p75_ms) - share(spread.p25_ms)}%`}
            y={48}
            height={6}
            rx={2}
          />
          <circle
            cx={at(spread.p50_ms)}
            cy={51}
            r={4}
            stroke={colour}
            strokeWidth={2}
            className="fill-surface"
          />
        </svg>
      </button>
    </Tip>
  );
}
