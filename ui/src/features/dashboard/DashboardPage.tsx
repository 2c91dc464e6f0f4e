import { PhoneOutgoing, SearchX } from "lucide-react";
import { messageOf } from "@/api/client";
import { Button, LinkButton } from "@/components/Button";
import { Page } from "@/components/Page";
import { Callout, Empty, Loaded } from "@/components/States";
import { cn } from "@/lib/cn";
import { Board } from "./Board";
import { useDashboard } from "./useDashboard";
import { useView } from "./useView";
import { Welcome } from "./Welcome";

export default function DashboardPage() {
  const view = useView();
  const query = useDashboard(view.job, Number(view.range) || undefined);
  return (
    <Page
      title="Dashboard"
      className={cn("transition-opacity", query.isPlaceholderData && "opacity-60 delay-150")}
      actions={
        query.data?.job && (
          <LinkButton to="/launch" variant="primary" size="sm" icon={PhoneOutgoing}>
            New call
          </LinkButton>
        )
      }
    >
      {query.isRefetchError && (
        <Callout tone="warn">These figures may be out of date. {messageOf(query.error)}</Callout>
      )}
      <Loaded query={query}>
        {(dashboard) => {
          if (dashboard.job) return <Board job={dashboard.job} dashboard={dashboard} view={view} />;
          if (query.isPlaceholderData) return null;
          if (!view.job) return <Welcome />;
          return (
            <Empty
              icon={SearchX}
              title="This job has no runs"
              action={<Button onClick={() => view.update({ job: "" })}>Show the latest job</Button>}
            >
              They may have been deleted, or the link may be for another folder.
            </Empty>
          );
        }}
      </Loaded>
    </Page>
  );
}
