import { Card } from "@/components/Page";
import { objectOf } from "@/components/schema/shape";
import { type Draft, DraftContext, useDraft } from "../draft/context";
import { orAbsent, type Place, valueAt, withValue } from "../draft/data";
import { Notes } from "../fields/Notes";
import { ValueTree } from "../fields/ValueTree";
import { Evaluations } from "./Evaluations";

/** `place` is the script's: a mapping, or a bare list of turns, which these keys turn into one. */
export function WholeCall({ place }: { place: Place }) {
  const draft = useDraft();
  const script = valueAt(draft.data, place);
  const set: Draft["set"] = (field, value) =>
    Array.isArray(script)
      ? draft.set(place, {
          ...objectOf(withValue({}, field.slice(place.length), value)),
          turns: script,
        })
      : draft.set(field, value);
  const state = [...place, "expect_state"];

  return (
    <DraftContext value={{ ...draft, set }}>
      <Card title="The whole call" description="Checked once it is over.">
        <div className="flex flex-col gap-3">
          <section aria-label="End state" className="flex min-w-0 flex-col gap-3">
            <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
              <h3 className="font-medium">End state</h3>
              <p className="text-faint text-xs">The mocks’ state has at least these fields.</p>
            </div>
            <ValueTree
              name="the end state"
              value={objectOf(valueAt(draft.data, state))}
              onChange={(next) => set(state, orAbsent(next))}
            />
            <Notes place={state} />
          </section>
          <Evaluations place={[...place, "evaluations"]} />
        </div>
      </Card>
    </DraftContext>
  );
}
