import { Play } from "lucide-react";
import { Link } from "react-router";
import { Badge, type Tone } from "@/components/Badge";
import { Callout } from "@/components/States";
import { cn } from "@/lib/cn";
import { NOT_MEASURED, plural } from "@/lib/format";
import { IntervalBar } from "./IntervalBar";
import {
  type Comparison,
  type Difference,
  formatOf,
  hearPath,
  METRICS,
  type Report,
  signed,
  textOf,
  turnName,
  unitOf,
} from "./report";

const MOST_TURNS_NAMED = 12;

function lookOf(found: Difference): [Tone, label: string, colour: string] {
  if (found.verdict === "worse") {
    return found.regression ? ["bad", "Worse", "text-bad"] : ["warn", "Worse", "text-warn"];
  }
  // Nothing that rests on too little is shown in green.
  if (found.verdict === "better" && !found.not_measured) return ["good", "Better", "text-good"];
  return ["neutral", "Cannot tell yet", "text-muted"];
}

function noteOn({ metric, verdict, regression, more_calls, min_effect, not_measured }: Difference) {
  const minimum = `${signed(metric, min_effect).replace("+", "")} ${unitOf(metric)}`;
  if (not_measured) return not_measured;
  if (verdict === "worse" && !regression) return `By no more than the minimum of ${minimum}.`;
  if (verdict !== "cannot_tell") return null;
  if (more_calls === 0) return `Any difference is under ${minimum}.`;
  if (more_calls == null) return "It would take more calls than a batch holds.";
  return `About ${plural(more_calls, "more call")} a side would settle it.`;
}

function Row({ report, found }: { report: Report; found: Difference }) {
  const { metric, difference, low, high, min_effect, worse_turns } = found;
  const [tone, label, colour] = lookOf(found);
  const show = formatOf(metric);
  const range = low != null && high != null && `${signed(metric, low)} to ${signed(metric, high)}`;
  const reach = 1.1 * Math.max(...[low, high, 2 * min_effect].map((v) => Math.abs(v ?? 0))) || 1;
  const named = found.verdict === "worse" ? worse_turns.slice(0, MOST_TURNS_NAMED) : [];
  return (
    <li
      aria-label={METRICS[metric]}
      className="grid grid-cols-2 items-center gap-x-4 gap-y-1.5 px-4 py-2.5 md:grid-cols-[12rem_9rem_minmax(0,1fr)_minmax(0,1fr)]"
    >
      <div>
        {METRICS[metric]}
        <p className="text-faint text-xs tabular-nums">
          {show(found.reference)} → {show(found.candidate)}
        </p>
      </div>
      <div className="tabular-nums max-md:text-right">
        <span className="font-medium">
          {difference == null ? NOT_MEASURED : `${signed(metric, difference)} ${unitOf(metric)}`}
        </span>
        <p className="text-faint text-xs">{range || "no interval"}</p>
      </div>
      <div className="max-md:col-span-2">
        {range && difference != null && (
          <IntervalBar
            estimate={difference}
            low={low}
            high={high}
            axis={[-reach, reach]}
            margin={min_effect}
            label={`Interval: ${range}`}
            className={colour}
          />
        )}
      </div>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 max-md:col-span-2">
        <Badge tone={tone}>{label}</Badge>
        <span className="text-muted text-xs">{noteOn(found)}</span>
        {named.map((turn) => (
          <Link
            key={`${turn.script}/${turn.id}`}
            to={hearPath(turn.worst_run_id, turn.id)}
            aria-label={`Hear turn ${turnName(report, turn)}`}
            title={`${show(turn.reference)} → ${show(turn.candidate)}: ${textOf(report, turn) ?? ""}`}
            className={cn(
              "inline-flex h-5 max-w-full items-center gap-1 rounded border px-1.5",
              "text-muted text-xs hover:bg-hover hover:text-ink",
            )}
          >
            <Play className="size-2.5 shrink-0" />
            <span className="truncate">{turnName(report, turn)}</span>
          </Link>
        ))}
        {named.length > 0 && worse_turns.length > named.length && (
          <span className="text-faint text-xs">and {worse_turns.length - named.length} more</span>
        )}
      </div>
    </li>
  );
}

export function Differences({ report, comparison }: { report: Report; comparison: Comparison }) {
  return (
    <>
      <ul className="divide-y">
        {comparison.differences.map((found) => (
          <Row key={found.metric} report={report} found={found} />
        ))}
      </ul>
      {comparison.warnings.map((warning) => (
        <div key={warning} className="px-4 pb-3">
          <Callout tone="warn">{warning}</Callout>
        </div>
      ))}
    </>
  );
}
