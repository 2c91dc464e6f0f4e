import { Page } from "@/components/Page";
import { Loading } from "@/components/States";

export default function AgentsPage() {
  return (
    <Page title="Agents">
      <Loading />
    </Page>
  );
}
