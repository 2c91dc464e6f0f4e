import { SearchX } from "lucide-react";
import { Navigate, useParams } from "react-router";
import { ApiError } from "@/api/client";
import { LinkButton } from "@/components/Button";
import { Page } from "@/components/Page";
import { Empty, Loaded, Loading } from "@/components/States";
import { isUnfinished, useRun } from "@/lib/call/run";
import { FinishedRun, RUNS } from "./FinishedRun";

export default function RunPage() {
  const { runId = "" } = useParams();
  const query = useRun(runId);
  const run = query.data;
  const missing = query.error instanceof ApiError && query.error.status === 404;

  if (run && !missing && !isUnfinished(run)) return <FinishedRun key={runId} run={run} />;
  // A cached copy may still say "running" of a call that has just ended.
  if (run && !missing && !query.isFetching) {
    return <Navigate replace to={`/live?runs=${encodeURIComponent(runId)}`} />;
  }
  return (
    <Page title="Run" parent={RUNS}>
      {missing ? (
        <Empty
          icon={SearchX}
          title="There is no such run"
          action={<LinkButton to="/runs">See all runs</LinkButton>}
        >
          {runId} may have been deleted, or belong to another workdir.
        </Empty>
      ) : (
        <Loaded query={query}>{() => <Loading />}</Loaded>
      )}
    </Page>
  );
}
