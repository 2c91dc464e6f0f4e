import { BEHAVIORS } from "@/lib/call/behaviors";
import { Badge } from "../Badge";

export function BehaviorBadge({ type }: { type?: string }) {
  const name = BEHAVIORS.get(type)?.name;
  return name ? <Badge tone="accent">{name}</Badge> : null;
}
