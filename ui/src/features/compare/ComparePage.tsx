import { Page } from "@/components/Page";
import { Loading } from "@/components/States";

export default function ComparePage() {
  return (
    <Page title="Compare">
      <Loading />
    </Page>
  );
}
