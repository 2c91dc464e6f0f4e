import { SearchX } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { ApiError } from "@/api/client";
import { LinkButton } from "@/components/Button";
import { Card } from "@/components/Page";
import { Empty, Loaded } from "@/components/States";
import { agentName, type Run, useRun } from "@/lib/call/run";
import { CallHeader } from "./CallHeader";
import { CallNotices } from "./CallNotices";
import { EventLog } from "./EventLog";
import { Latencies } from "./Latencies";
import { Levels } from "./Levels";
import { Stages } from "./Stages";
import { Transcript } from "./Transcript";
import { useLiveCall } from "./useLiveCall";

/** One that the address does not name leaves quietly if it is removed, as by its batch's stop. */
export function LiveCall({ runId, named }: { runId: string; named?: boolean }) {
  const gone = named ? <Gone runId={runId} /> : null;
  const query = useRun(runId);
  if (query.error instanceof ApiError && query.error.status === 404) return gone;
  return <Loaded query={query}>{(run) => <Followed run={run} gone={gone} />}</Loaded>;
}

function Gone({ runId }: { runId: string }) {
  return (
    <Card>
      <Empty
        icon={SearchX}
        title="There is no such run"
        action={<LinkButton to="/runs">See all runs</LinkButton>}
      >
        {runId} may have been deleted, or its folder cannot be read.
      </Empty>
    </Card>
  );
}

function Followed({ run, gone }: { run: Run; gone: ReactNode }) {
  const { call, link } = useLiveCall(run.run_id);
  const done = call.status?.stage === "done";
  const { script } = run.spec;
  const simulated = script.personas.length > 0;
  const turns = useMemo(
    () =>
      simulated
        ? call.exchanges.flatMap(({ turnId: id }) => (id === null ? [] : [{ id }]))
        : script.turns,
    [simulated, call.exchanges, script.turns],
  );
  if (link === "gone") return gone;
  return (
    <section aria-label={agentName(run)} className="@container min-w-0 rounded-lg border">
      <CallHeader run={run} call={call} />
      <div className="flex flex-col gap-3 p-4">
        <CallNotices call={call} lost={link === "lost"} />
        <Stages
          call={call}
          turns={simulated ? undefined : turns.length}
          current={link === "open" && !done}
        />
        {!done && <Levels levels={call.levels} />}
      </div>
      <div className="grid @4xl:grid-cols-[minmax(0,1fr)_22rem] grid-cols-1 border-t">
        <Transcript
          runId={run.run_id}
          turns={turns}
          exchanges={call.exchanges}
          scores={call.scores}
          done={done}
        />
        <div className="flex @4xl:h-[max(26rem,100dvh-22rem)] min-w-0 flex-col border-t @4xl:border-t-0 @4xl:border-l">
          <Latencies turns={turns} scores={call.scores} metrics={call.status?.metrics} />
          <EventLog log={call.log} />
        </div>
      </div>
    </section>
  );
}
