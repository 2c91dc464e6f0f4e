import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import type { Schemas } from "@/api/client";
import { count, dateTime } from "@/lib/format";
import type { Contender } from "./contenders";
import { figure, type TrendName } from "./figures";
import { Swatch } from "./Swatch";
import { timeAxis } from "./timeAxis";

type Row = { at: number; points: Record<string, Schemas["TrendPoint"]> };
type Props = { contenders: Contender[]; name: TrendName };

const MOST_DOTS = 20;
const AXIS = { tickLine: false, tick: { fill: "var(--color-faint)", fontSize: 12 } };

function rowsOf(contenders: Contender[]): Row[] {
  const rows = new Map<number, Row>();
  for (const { id, trend } of contenders) {
    for (const point of trend) {
      const at = Date.parse(point.last_run_at);
      rows.set(at, { at, points: { ...rows.get(at)?.points, [id]: point } });
    }
  }
  return [...rows.values()].sort((a, b) => a.at - b.at);
}

export function TrendChart({ contenders, name }: Props) {
  const { label, format, higherIsBetter: isRate } = figure(name);
  const rows = rowsOf(contenders);
  return (
    <LineChart
      responsive
      aria-label={`${label} over time`}
      data={rows}
      className="h-70 w-full [&_g]:outline-none"
      margin={{ top: 8, right: 8, bottom: 0, left: 0 }}
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis
        {...AXIS}
        {...timeAxis(rows.map(({ at }) => at))}
        dataKey="at"
        type="number"
        minTickGap={16}
        interval="equidistantPreserveStart"
        stroke="var(--color-line-strong)"
      />
      <YAxis
        {...AXIS}
        width={68}
        niceTicks="snap125"
        axisLine={false}
        domain={[0, isRate ? 1 : "auto"]}
        tickFormatter={(value) => format(value).replace(" ", "\u00a0")}
      />
      <Tooltip
        isAnimationActive={false}
        filterNull={false}
        cursor={{ stroke: "var(--color-line-strong)" }}
        content={({ label: at }) => (
          <Details row={rows.find((row) => row.at === at)} contenders={contenders} name={name} />
        )}
      />
      {contenders.map(({ id, colour, dash, trend }) => (
        <Line
          key={id}
          dataKey={(row: Row) => row.points[id]?.[name] ?? null}
          connectNulls
          isAnimationActive={false}
          stroke={colour}
          strokeWidth={1.5}
          strokeDasharray={dash}
          dot={
            trend.filter((point) => point[name] != null).length <= MOST_DOTS && {
              r: 2.5,
              fill: colour,
              strokeWidth: 0,
            }
          }
          activeDot={{ r: 4, stroke: "var(--color-surface)" }}
        />
      ))}
    </LineChart>
  );
}

function Details({ row, contenders, name }: Props & { row?: Row }) {
  if (!row) return null;
  return (
    <div className="rounded-md border bg-raised px-2.5 py-1.5 text-xs leading-5 shadow-pop">
      <p className="text-faint">{dateTime(new Date(row.at).toISOString())}</p>
      {contenders.map(({ id, label, colour }) => {
        const point = row.points[id];
        if (!point) return null;
        const pooled = name.endsWith("_ms") ? point.timed_runs : point.completed_runs;
        return (
          <p key={id} className="flex items-center gap-2">
            <Swatch colour={colour} />
            <span className="max-w-32 truncate">{label}</span>
            <span className="font-medium tabular-nums">{figure(name).format(point[name])}</span>
            <span className="text-faint">
              {count(pooled)} of {count(point.runs)} measured
            </span>
          </p>
        );
      })}
    </div>
  );
}
