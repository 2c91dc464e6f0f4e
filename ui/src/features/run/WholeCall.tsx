// biome-ignore-all lint/suspicious/noArrayIndexKey: a finished run's checks never move.
import { Code } from "@/components/Code";
import type { Run } from "@/lib/call/run";
import { CheckRow } from "./CheckRow";
import { type OnQuotation, RulingNote } from "./RulingNote";
import { json } from "./ToolUse";
import { isRuled } from "./TurnDetail";

/** The checks on the call as a whole, which the last turn keeps, and the mocks' end state. */
export function WholeCall({ run, onPlay }: { run: Run; onPlay: OnQuotation }) {
  const last = run.turns.findLast((turn) => turn.status !== "not_taken");
  const checks = last?.checks.filter((check) => check.scope === "call") ?? [];
  const hasState = Object.keys(run.end_state ?? {}).length > 0;
  if (!last || (checks.length === 0 && !hasState)) return null;
  return (
    <section aria-label="The whole call" className="flex flex-col gap-2 px-4 py-2.5">
      <h3 className="font-medium text-xs">
        The whole call
        {checks.length > 0 && (
          <span className="ml-3 font-normal text-faint">counts with the last turn</span>
        )}
      </h3>
      {checks.map((check, index) => !isRuled(check) && <CheckRow key={index} check={check} />)}
      <ul className="flex flex-col gap-2 empty:hidden">
        {last.rulings
          .filter((ruling) => ruling.scope === "call")
          .map((ruling, index) => (
            <RulingNote key={index} ruling={ruling} turn={last} onPlay={onPlay} />
          ))}
      </ul>
      {hasState && (
        <details>
          <summary className="rounded text-muted text-xs">State at the end</summary>
          <div className="mt-1">
            <Code label="the state">{json(run.end_state)}</Code>
          </div>
        </details>
      )}
    </section>
  );
}
