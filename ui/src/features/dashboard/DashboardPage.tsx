import { Page } from "@/components/Page";
import { Loading } from "@/components/States";

export default function DashboardPage() {
  return (
    <Page title="Dashboard">
      <Loading />
    </Page>
  );
}
