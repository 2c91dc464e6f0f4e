import { ArrowDown, ArrowUp } from "lucide-react";
import { Link } from "react-router";
import { Card } from "@/components/Page";
import { Table, Td, Th } from "@/components/Table";
import { Tip } from "@/components/Tip";
import { cn } from "@/lib/cn";
import { count, plural } from "@/lib/format";
import type { Contender } from "./contenders";
import { FIGURE_NAMES, type FigureName, figure } from "./figures";
import { Swatch } from "./Swatch";

type Props = { contenders: Contender[]; sort: FigureName; onSort: (name: FigureName) => void };

export function StandingsTable({ contenders, sort, onSort }: Props) {
  return (
    <Card
      flush
      title="Agents"
      description="The same template, turns and caller's voice. Only completed runs are pooled."
    >
      <Table aria-label="Agents side by side">
        <thead>
          <tr>
            <Th className="sticky left-0 bg-surface">Agent</Th>
            {FIGURE_NAMES.map((name) => (
              <Heading key={name} name={name} sorted={name === sort} onSort={onSort} />
            ))}
            <Th numeric>Runs</Th>
          </tr>
        </thead>
        <tbody>
          {contenders.map((contender) => (
            <Row key={contender.id} {...contender} />
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

type HeadingProps = { name: FigureName; sorted: boolean; onSort: Props["onSort"] };

function Heading({ name, sorted, onSort }: HeadingProps) {
  const { label, meaning, higherIsBetter } = figure(name);
  const [Arrow, order] = higherIsBetter
    ? [ArrowDown, "descending" as const]
    : [ArrowUp, "ascending" as const];
  return (
    <Th numeric aria-sort={sorted ? order : undefined}>
      <Tip text={meaning}>
        <button
          type="button"
          onClick={() => onSort(name)}
          className={cn("inline-flex items-center gap-1 hover:text-ink", sorted && "text-ink")}
        >
          <Arrow className={cn("size-3", !sorted && "invisible")} />
          {label}
          {name.includes("per_run") && <span className="font-normal text-faint">/ run</span>}
        </button>
      </Tip>
    </Th>
  );
}

function Row({ label, colour, totals }: Contender) {
  const badlyTimed = totals.completed_runs - totals.timed_runs;
  return (
    <tr>
      <Td className="sticky left-0 h-13 bg-surface">
        <div className="flex max-w-36 items-center gap-2 md:max-w-64">
          <Swatch colour={colour} />
          <div className="min-w-0">
            <Link
              to={`/runs?${new URLSearchParams({ agent: totals.agent, template: totals.template })}`}
              title={label}
              className="block truncate font-medium hover:underline"
            >
              {label}
            </Link>
            <p className="truncate text-faint text-xs">
              {[totals.provider, totals.model].filter(Boolean).join(" · ")}
            </p>
          </div>
        </div>
      </Td>
      {FIGURE_NAMES.map((name) => (
        <Td key={name} numeric className={cn(totals[name] == null && "text-faint")}>
          {figure(name).format(totals[name])}
        </Td>
      ))}
      <Td numeric>
        <p className={totals.completed_runs < totals.runs ? "text-warn" : "text-muted"}>
          {count(totals.completed_runs)} of {count(totals.runs)} measured
        </p>
        {badlyTimed > 0 && (
          <Tip text="The machine was too busy to time these calls, so they give no latencies.">
            <button type="button" className="text-faint text-xs">
              {plural(badlyTimed, "run")} not timed
            </button>
          </Tip>
        )}
      </Td>
    </tr>
  );
}
