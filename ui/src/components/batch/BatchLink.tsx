import { Layers } from "lucide-react";
import { batchPath } from "@/lib/batch";
import type { Run } from "@/lib/call/run";
import { LinkButton } from "../Button";

export function BatchLink({ run }: { run?: Run }) {
  const batch = run?.spec.batch;
  if (!batch || batch.planned < 2) return null;
  return (
    <LinkButton to={batchPath(batch.id)} variant="ghost" size="sm" icon={Layers}>
      Its batch
    </LinkButton>
  );
}
