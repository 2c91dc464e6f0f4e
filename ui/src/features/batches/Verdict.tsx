import { CircleCheck, CircleDashed, CircleHelp, CircleX, Play } from "lucide-react";
import type { Schemas } from "@/api/client";
import { LinkButton } from "@/components/Button";
import { cn } from "@/lib/cn";
import { Differences } from "./Differences";
import { type AgentResult, hearPath, type Report, textOf, turnName } from "./report";

const REASONS: Record<Schemas["WorstTurn"]["reason"], string> = {
  regressed: "Fell furthest",
  failed: "Fails most often",
  slowest: "Slowest",
};

function wordsOn(report: Report, agent: AgentResult, running: boolean, pinned: boolean) {
  const gate = agent.thresholds.find((each) => each.name === "baseline");
  const differences = agent.baseline?.differences ?? [];
  const plain = { icon: CircleDashed, colour: "text-faint" };
  if (running) {
    const detail = "The verdict comes when the last call is over.";
    return { ...plain, title: "Still calling", detail };
  }
  if (pinned) {
    const detail = "Other batches of this script are held to these figures.";
    return { ...plain, title: "This is the baseline", detail };
  }
  if (!gate) {
    const detail = report.baseline
      ? "The pinned baseline has several agents, and this is none of them."
      : "Pin a batch of this script, and the others are held to it.";
    return { ...plain, title: "No baseline", detail };
  }
  const { detail } = gate;
  if (differences.some((each) => each.regression)) {
    return { icon: CircleX, colour: "text-bad", title: "Worse than the baseline", detail };
  }
  if (!gate.passed) {
    return { icon: CircleHelp, colour: "text-warn", title: "No verdict", detail };
  }
  const open = differences.some((each) => each.verdict === "cannot_tell" && each.more_calls !== 0);
  return {
    icon: CircleCheck,
    colour: open ? "text-muted" : "text-good",
    title: "No regression found",
    detail: open ? "These calls are too few to rule one out." : null,
  };
}

type Props = { report: Report; index: number; name?: string; running: boolean; pinned: boolean };

export function Verdict({ report, index, name, running, pinned }: Props) {
  const agent = report.result.runs[index];
  if (!agent) return null;
  const worst = report.worst_turns[index];
  const { icon: Icon, colour, title, detail } = wordsOn(report, agent, running, pinned);
  const { planned, placed, measured } = agent.calls;
  const said = worst && textOf(report, worst);
  return (
    <section aria-label={name ? `Verdict on ${name}` : "Verdict"} className="rounded-lg border">
      <div className="flex flex-wrap items-start gap-x-6 gap-y-3 p-4">
        <div className="flex min-w-0 flex-1 basis-72 gap-2.5">
          <Icon className={cn("mt-0.5 size-4.5 shrink-0", colour)} />
          <div className="wrap-anywhere min-w-0">
            <h2 className="font-semibold text-[15px]">
              {name && <span className="text-muted">{name}: </span>}
              {title}
            </h2>
            <p className="mt-0.5 text-muted">{detail}</p>
            <p className="mt-1 text-faint text-xs tabular-nums">
              {measured} measured of {placed} placed
              {planned > placed && `, and ${planned} planned`}
              {agent.baseline && ` · the baseline has ${agent.baseline.reference_calls}`}
            </p>
          </div>
        </div>
        {worst && (
          <div className="flex min-w-0 max-w-full flex-col items-start gap-1 sm:w-72 sm:items-end">
            <LinkButton
              to={hearPath(worst.run_id, worst.id)}
              variant={worst.reason === "regressed" ? "primary" : "secondary"}
              icon={Play}
            >
              Hear the worst turn
            </LinkButton>
            <p title={said ?? undefined} className="max-w-full truncate text-faint text-xs">
              {REASONS[worst.reason]}: {turnName(report, worst)}
              {said && ` “${said}”`}
            </p>
          </div>
        )}
      </div>
      {agent.baseline && !running && (
        <div className="border-t">
          <Differences report={report} comparison={agent.baseline} />
        </div>
      )}
    </section>
  );
}
