import type { Schemas } from "@/api/client";
import { Badge } from "@/components/Badge";
import { isDeployed } from "@/lib/providers";

export function KeyBadge({ provider }: { provider?: Schemas["ProviderView"] }) {
  if (!provider || (isDeployed(provider) && !provider.key_setting)) return null;
  if (!provider.key_setting) return <Badge>No key needed</Badge>;
  return provider.key_set ? <Badge>Key set</Badge> : <Badge tone="warn">Needs a key</Badge>;
}
