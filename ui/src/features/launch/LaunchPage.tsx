import { Page } from "@/components/Page";
import { Loading } from "@/components/States";

export default function LaunchPage() {
  return (
    <Page title="Launch">
      <Loading />
    </Page>
  );
}
