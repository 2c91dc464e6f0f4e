import { CalendarOff, EyeOff } from "lucide-react";
import type { Schemas } from "@/api/client";
import { Button } from "@/components/Button";
import { Segmented } from "@/components/Segmented";
import { Callout, Empty } from "@/components/States";
import { ago, count } from "@/lib/format";
import { AgentFilter } from "./AgentFilter";
import { contendersOf, ranked } from "./contenders";
import { History } from "./History";
import { JobPicker } from "./JobPicker";
import { LatencySpread } from "./LatencySpread";
import { StandingsTable } from "./StandingsTable";
import { Trends } from "./Trends";
import { RANGES, type View } from "./useView";

type Props = { job: Schemas["JobSummary"]; dashboard: Schemas["Dashboard"]; view: View };

export function Board({ job, dashboard, view }: Props) {
  const { update, hidden } = view;
  const everyone = contendersOf(dashboard.agents);
  const shown = ranked(everyone, view.sort).filter(({ id }) => !hidden.includes(id));
  const latest = dashboard.latest.filter((run) => !hidden.includes(run.agent_hash));
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <JobPicker job={job} onChange={(hash) => update({ job: hash, hide: "" })} />
        <Segmented
          label="Period"
          value={view.range}
          options={RANGES}
          onChange={(days) => update({ job: job.job_hash, days })}
        />
        <div className="grow" />
        {everyone.length > 1 && (
          <AgentFilter
            contenders={everyone}
            hidden={hidden}
            onChange={(ids) => update({ job: job.job_hash, hide: ids.join() })}
          />
        )}
      </div>
      {dashboard.total_agents > everyone.length && (
        <Callout>
          These are the {everyone.length} most recently run of {count(dashboard.total_agents)} agent
          configurations. <code>voxarena report</code> covers them all.
        </Callout>
      )}
      {everyone.length === 0 ? (
        <Empty
          icon={CalendarOff}
          title="No runs in this period"
          action={<Button onClick={() => update({ days: "all" })}>Show all time</Button>}
        >
          The last run of this job: {ago(job.last_run_at)}.
        </Empty>
      ) : shown.length === 0 ? (
        <Empty
          icon={EyeOff}
          title="Every agent is hidden"
          action={<Button onClick={() => update({ hide: "" })}>Show them</Button>}
        />
      ) : (
        <>
          <StandingsTable contenders={shown} sort={view.sort} onSort={(sort) => update({ sort })} />
          <div className="grid gap-4 xl:grid-cols-2">
            <LatencySpread contenders={shown} endMs={dashboard.axis_end_ms} />
            <Trends
              contenders={shown}
              periodS={dashboard.period_s}
              name={view.trend}
              onChange={(trend) => update({ trend })}
            />
          </div>
          {latest.length > 0 && <History runs={latest} contenders={everyone} />}
        </>
      )}
    </>
  );
}
