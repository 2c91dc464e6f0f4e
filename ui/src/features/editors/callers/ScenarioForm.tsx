import { objectOf } from "@/components/schema/shape";
import { usePlace } from "../draft/context";
import { orAbsent, type Place } from "../draft/data";
import { Notes } from "../fields/Notes";
import { NumberField } from "../fields/NumberField";
import { Section } from "../fields/Section";
import { TextField } from "../fields/TextField";
import { ValueTree } from "../fields/ValueTree";
import { Evaluations } from "../turns/Evaluations";

export function ScenarioForm({ place }: { place: Place }) {
  const at = (key: string) => [...place, key];
  const state = usePlace(at("expect_state"));
  return (
    <>
      <div className="grid grid-cols-2 items-start gap-3 lg:grid-cols-4">
        <TextField place={at("name")} label="Name" className="col-span-2" />
        <NumberField place={at("max_turns")} label="At most (turns)" placeholder="12" />
        <NumberField place={at("max_s")} label="At most (s)" placeholder="600" />
      </div>
      <TextField
        place={at("goal")}
        label="Goal"
        hint="Include any facts that the agent may ask for."
        placeholder="Book a table for four on Friday at seven, in the name of Okafor."
        long
      />
      <Evaluations place={at("evaluations")} />
      <Section title="End state" hint="The mocks’ state has at least these fields.">
        <ValueTree
          name="the scenario’s end state"
          value={objectOf(state.value)}
          onChange={(next) => state.set(orAbsent(next))}
        />
        <Notes place={at("expect_state")} />
      </Section>
    </>
  );
}
