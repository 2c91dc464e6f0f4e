import { Checkbox } from "@/components/Form";
import { Card } from "@/components/Page";
import { outcomeOf, type Run, type Turn } from "@/lib/call/run";
import { lazyRows, useFollow } from "@/lib/call/useFollow";
import { cn } from "@/lib/cn";
import { useUrlState } from "@/lib/useUrlState";
import { AlignedTurn } from "./AlignedTurn";
import { differs, type Row } from "./align";
import { isDoubted } from "./Overall";
import type { Pair } from "./slots";
import type { Switching } from "./useSwitching";

const conduct = (turn: Turn) => [
  outcomeOf(turn),
  turn.checks.map((check) => [check.name, check.status]),
  turn.tool_calls.map((call) => [call.name, call.args]),
];

const wentOtherwise = ({ a, b }: Row) => !a || !b || differs({ a, b }, conduct);

type Props = { runs: Pair<Run>; rows: Row[]; switching: Switching };

export function AlignedTurns({ runs, rows, switching: { current, heard, actions } }: Props) {
  const [{ only }, update] = useUrlState({ only: "" });
  const list = useFollow<HTMLDivElement>(current);
  const different = rows.filter(wentOtherwise);
  return (
    <Card
      flush
      title="Turns"
      description={`${different.length} of ${rows.length} with other checks, other tool calls or no counterpart`}
      actions={
        <Checkbox
          className="text-muted text-xs"
          checked={only === "different"}
          onChange={({ target }) => update({ only: target.checked ? "different" : "" })}
        >
          Only those
        </Checkbox>
      }
    >
      <div
        ref={list}
        className={cn("relative max-h-[70dvh] divide-y overflow-y-auto", lazyRows(rows.length))}
      >
        {(only === "different" ? different : rows).map((row) => (
          <AlignedTurn
            key={row.id}
            row={row}
            heard={row === current ? heard : null}
            timed={!isDoubted(runs.a) && !isDoubted(runs.b)}
            actions={actions}
          />
        ))}
      </div>
    </Card>
  );
}
