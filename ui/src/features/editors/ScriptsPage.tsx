import { Page } from "@/components/Page";
import { Loading } from "@/components/States";

export default function ScriptsPage() {
  return (
    <Page title="Scripts">
      <Loading />
    </Page>
  );
}
