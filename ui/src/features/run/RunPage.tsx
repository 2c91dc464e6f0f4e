import { Page } from "@/components/Page";
import { Loading } from "@/components/States";

export default function RunPage() {
  return (
    <Page title="Run">
      <Loading />
    </Page>
  );
}
