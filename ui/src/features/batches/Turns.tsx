import { Checkbox, Select } from "@/components/Form";
import { Card } from "@/components/Page";
import { useUrlState } from "@/lib/useUrlState";
import { namesOf, type Report } from "./report";
import { TurnGrid } from "./TurnGrid";

export function Turns({ report }: { report: Report }) {
  const [view, update] = useUrlState({ agent: "0", troubled: "" });
  const agents = report.result.runs;
  const agent = agents[Number(view.agent)] ?? agents[0];
  if (!agent) return null;
  const names = namesOf(report);
  return (
    <Card
      title="Turn by call"
      description="Time to first audio, in ms. Choose one to hear it."
      flush
      actions={
        <>
          <Checkbox
            className="whitespace-nowrap text-muted text-xs"
            checked={Boolean(view.troubled)}
            onChange={({ target }) => update({ troubled: target.checked ? "1" : "" })}
          >
            Only what went wrong
          </Checkbox>
          {agents.length > 1 && (
            <Select
              aria-label="Agent"
              className="w-40"
              value={agents.indexOf(agent)}
              onChange={({ target }) => update({ agent: target.value })}
            >
              {names.map((name, index) => (
                <option key={name} value={index}>
                  {name}
                </option>
              ))}
            </Select>
          )}
        </>
      }
    >
      <div className="divide-y">
        {[...new Set(agent.runs.map((call) => call.script))].map((script) => (
          <TurnGrid
            key={`${agent.run_id} ${script}`}
            report={report}
            agent={agent}
            script={script}
            troubledOnly={Boolean(view.troubled)}
          />
        ))}
      </div>
    </Card>
  );
}
