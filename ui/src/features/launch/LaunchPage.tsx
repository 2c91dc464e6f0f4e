import { Page } from "@/components/Page";
import { Loaded } from "@/components/States";
import { useCatalog } from "./catalog";
import { LaunchForm } from "./LaunchForm";

export default function LaunchPage() {
  const catalog = useCatalog();
  if (catalog.data) return <LaunchForm catalog={catalog.data} />;
  return (
    <Page title="Launch">
      <Loaded query={catalog}>{() => null}</Loaded>
    </Page>
  );
}
