import type { Schemas } from "@/api/client";
import { Badge } from "@/components/Badge";

export function KeyBadge({ provider }: { provider?: Schemas["ProviderView"] }) {
  if (!provider) return null;
  // Whether a bot or a server of the user's own wants one cannot be known here.
  if (!provider.key_setting)
    return provider.capabilities.computes_locally && <Badge>No key needed</Badge>;
  return provider.key_set ? <Badge>Key set</Badge> : <Badge tone="warn">Needs a key</Badge>;
}
