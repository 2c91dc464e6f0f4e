import { Link } from "react-router";
import { messageOf } from "@/api/client";
import { LinkButton } from "@/components/Button";
import { CancelBatch } from "@/components/batch/CancelBatch";
import { Progress, restText } from "@/components/batch/Progress";
import { StateBadge } from "@/components/batch/StateBadge";
import { Callout } from "@/components/States";
import { batchName, batchPath, measuredText, useBatch } from "@/lib/batch";

export function BatchStrip({ batchId }: { batchId: string }) {
  const { data: batch, error } = useBatch(batchId);
  if (!batch) return error ? <Callout tone="warn">{messageOf(error)}</Callout> : null;
  return (
    <section aria-label="Batch" className="flex flex-col gap-2.5 rounded-lg border px-4 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <Link to={batchPath(batchId)} className="truncate font-semibold hover:underline">
          {batchName(batch)}
        </Link>
        <StateBadge state={batch.state} />
        <span className="text-muted tabular-nums">
          {[measuredText(batch), restText(batch)].filter(Boolean).join(" · ")}
        </span>
        <div className="ml-auto flex gap-2">
          <CancelBatch batch={batch} />
          <LinkButton to={batchPath(batchId)} size="sm">
            {batch.state === "running" ? "Figures so far" : "See the verdict"}
          </LinkButton>
        </div>
      </div>
      <Progress batch={batch} />
    </section>
  );
}
