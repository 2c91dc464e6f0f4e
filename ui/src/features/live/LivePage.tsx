import { Page } from "@/components/Page";
import { Loading } from "@/components/States";

export default function LivePage() {
  return (
    <Page title="Live">
      <Loading />
    </Page>
  );
}
