import type { BatchSummary } from "@/lib/batch";
import { Badge, StatusBadge } from "../Badge";

export function StateBadge({ state }: Pick<BatchSummary, "state">) {
  if (state === "stopped") return <Badge tone="warn">Stopped early</Badge>;
  if (state === "finished") return <Badge>Finished</Badge>;
  return <StatusBadge status={state} />;
}
