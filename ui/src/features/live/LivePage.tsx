import { Columns2, PhoneOutgoing, Radio } from "lucide-react";
import { useSearchParams } from "react-router";
import { LinkButton } from "@/components/Button";
import { BatchLink } from "@/components/batch/BatchLink";
import { Page } from "@/components/Page";
import { Callout, Empty, Loaded } from "@/components/States";
import { useRun } from "@/lib/call/run";
import { cn } from "@/lib/cn";
import { plural } from "@/lib/format";
import { BatchStrip } from "./BatchStrip";
import { LiveCall } from "./LiveCall";
import { MAX_CALLS_SHOWN, useUnfinishedRuns } from "./useUnfinishedRuns";

export default function LivePage() {
  const [query] = useSearchParams();
  const ids = [...new Set(query.get("runs")?.split(","))].filter(Boolean);
  const batch = query.get("batch") || undefined;
  if (!ids.length) {
    return (
      <Page title="Live">
        <UnfinishedCalls key={batch} batch={batch} />
      </Page>
    );
  }
  const [a, b] = ids;
  return (
    <Page
      title="Live"
      actions={
        <>
          {a && <BatchOf runId={a} />}
          {a && b && <CompareLink a={a} b={b} />}
          <LinkButton to="/live" variant="ghost" size="sm">
            All live calls
          </LinkButton>
        </>
      }
    >
      <Calls shown={ids.slice(0, MAX_CALLS_SHOWN)} hidden={ids.length - MAX_CALLS_SHOWN} named />
    </Page>
  );
}

const BatchOf = ({ runId }: { runId: string }) => <BatchLink run={useRun(runId).data} />;

function CompareLink({ a, b }: { a: string; b: string }) {
  const runs = [useRun(a), useRun(b)];
  if (!runs.every(({ data }) => data?.status === "completed")) return null;
  return (
    <LinkButton to={`/compare?${new URLSearchParams({ a, b })}`} size="sm" icon={Columns2}>
      Compare
    </LinkButton>
  );
}

function UnfinishedCalls({ batch }: { batch?: string }) {
  return (
    <Loaded query={useUnfinishedRuns(batch)}>
      {({ batches, ...calls }) =>
        calls.shown.length || batch ? (
          <>
            {(batch ? [batch] : batches).map((id) => (
              <BatchStrip key={id} batchId={id} />
            ))}
            <Calls {...calls} />
          </>
        ) : (
          <Empty
            icon={Radio}
            title="No call is in progress"
            action={
              <LinkButton to="/launch" variant="primary" icon={PhoneOutgoing}>
                Launch a call
              </LinkButton>
            }
          >
            A call appears here as soon as it is queued, from this panel or from the command line.
          </Empty>
        )
      }
    </Loaded>
  );
}

function Calls({ shown, hidden, named }: { shown: string[]; hidden: number; named?: boolean }) {
  return (
    <>
      <div className={cn("grid grid-cols-1 gap-4", shown.length > 1 && "xl:grid-cols-2")}>
        {shown.map((runId) => (
          <LiveCall key={runId} runId={runId} named={named} />
        ))}
      </div>
      {hidden > 0 && <Callout>Not shown here: {plural(hidden, "more call")}.</Callout>}
    </>
  );
}
