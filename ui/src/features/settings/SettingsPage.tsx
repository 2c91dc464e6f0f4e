import { Page } from "@/components/Page";
import { Loading } from "@/components/States";

export default function SettingsPage() {
  return (
    <Page title="Settings">
      <Loading />
    </Page>
  );
}
