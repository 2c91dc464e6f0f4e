import type { BatchSummary } from "@/lib/batch";
import { cn } from "@/lib/cn";
import { count } from "@/lib/format";

// Measured is not green: it says that a call gave figures, not that they were good.
const PARTS = [
  ["measured", "measured", "bg-accent"],
  ["failed", "broke", "bg-bad"],
  ["cancelled", "cancelled", "bg-warn"],
  ["running", "on the line", "bg-accent/45 motion-safe:animate-pulse"],
  ["queued", "queued", "bg-active"],
  ["not_placed", "not placed", "bg-line-strong"],
  ["missing", "missing", "bg-line-strong"],
] as const;

const partsOf = ({ calls }: BatchSummary) => PARTS.filter(([key]) => calls[key] > 0);

/** What became of the calls that were not measured. */
export const restText = (batch: BatchSummary) =>
  partsOf(batch)
    .filter(([key]) => key !== "measured")
    .map(([key, label]) => `${count(batch.calls[key])} ${label}`)
    .join(", ");

export function Progress({ batch, className }: { batch: BatchSummary; className?: string }) {
  const { planned, queued, running } = batch.calls;
  return (
    <div
      role="progressbar"
      aria-label="Calls that are over"
      aria-valuemax={planned}
      aria-valuenow={planned - queued - running}
      className={cn("flex h-1.5 gap-px overflow-hidden rounded-full", className)}
    >
      {partsOf(batch).map(([key, , colour]) => (
        <span key={key} className={colour} style={{ flexGrow: batch.calls[key] }} />
      ))}
    </div>
  );
}
