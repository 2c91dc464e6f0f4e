import { Page } from "@/components/Page";
import { Loading } from "@/components/States";

export default function RunsPage() {
  return (
    <Page title="Runs">
      <Loading />
    </Page>
  );
}
