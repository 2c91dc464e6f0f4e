import { Page } from "@/components/Page";
import { Loading } from "@/components/States";

export default function TemplatesPage() {
  return (
    <Page title="Templates">
      <Loading />
    </Page>
  );
}
