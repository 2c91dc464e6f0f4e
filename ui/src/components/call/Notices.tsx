import type { Run } from "@/lib/call/run";
import { count, plural } from "@/lib/format";
import { Callout } from "../States";

/** Everything that limits what a run's figures can be taken to mean. */
export function Notices({ run, prefix = "" }: { run: Run; prefix?: string }) {
  const { total_turns: total, measured_turns: measured } = run.metrics;
  const cancelled = run.status === "cancelled";
  const headline = `The call ${cancelled ? "was cancelled" : "broke"}.`;
  return (
    <>
      {run.status !== "completed" && (
        <Callout tone={cancelled ? "warn" : "bad"}>
          <strong className="font-medium">
            {prefix}
            {headline}
          </strong>{" "}
          {run.error_message !== headline && run.error_message}{" "}
          {measured < total &&
            `${count(total - measured)} of ${plural(total, "turn")} went unmeasured.`}
        </Callout>
      )}
      {run.judge?.status === "failed" && (
        <Callout tone="bad">
          {prefix}
          {run.judge.message} Hallucinations and the pass rate were not measured. To try again:{" "}
          <code className="text-xs">voxarena rescore {run.run_id}</code>
        </Callout>
      )}
      {run.warnings.map((warning) => (
        <Callout key={warning} tone="warn">
          {prefix}
          {warning}
        </Callout>
      ))}
    </>
  );
}
