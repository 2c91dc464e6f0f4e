import type { Schemas } from "@/api/client";

type Provider = Schemas["ProviderView"];

/** It runs its own prompt and model, so neither is ours to choose. */
export const isDeployed = (provider?: Provider) => provider?.capabilities.prompt_visible === false;

export function groupedProviders(providers: Provider[]): [title: string, members: Provider[]][] {
  const groups: [string, Provider[]][] = [
    ["Models, with the template’s prompt", providers.filter((each) => !isDeployed(each))],
    ["Your deployed agent", providers.filter(isDeployed)],
  ];
  return groups.filter(([, members]) => members.length);
}
