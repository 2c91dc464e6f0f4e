import { Checkbox } from "@/components/Form";
import { isObject } from "@/components/schema/shape";
import { type Draft, DraftContext, useDraft } from "../draft/context";
import { isSame, type Place, valueAt, withValue } from "../draft/data";
import { Notes } from "../fields/Notes";
import { NumberField } from "../fields/NumberField";
import { Phrases } from "../fields/Phrases";
import { Section } from "../fields/Section";
import { TextField } from "../fields/TextField";
import { MustField } from "./MustField";

const UNCHECKED = { tools: "any" };

export function ExpectedReply({ place, silent }: { place: Place; silent: boolean }) {
  const draft = useDraft();
  const at = (key: string) => [...place, key];
  const expect = valueAt(draft.data, place);

  // An `expect` that names no tool forbids all calls, which adding a phrase must not bring about.
  const set: Draft["set"] = (field, value) => {
    const next = withValue(isObject(expect) ? expect : UNCHECKED, field.slice(place.length), value);
    if (isSame(next, UNCHECKED)) draft.set(place, undefined);
    else if (isObject(expect)) draft.set(field, value);
    else draft.set(place, next);
  };

  return (
    <DraftContext value={{ ...draft, set }}>
      <Section title="Reply" hint="Facts from a tool's result are fairer than wording.">
        <div className="grid gap-3 sm:grid-cols-2">
          <Phrases place={at("response_contains")} label="Says all of" />
          <Phrases place={at("response_contains_any")} label="Says one of" />
          <Phrases place={at("response_excludes")} label="Says none of" />
          <Phrases
            place={at("response_matches")}
            label="Matches"
            placeholder="Add a regular expression"
          />
          {silent ? (
            <MustField
              place={at("speaks")}
              label="In the silence, the agent"
              choices={["May speak or not", "Must speak", "Must stay silent"]}
            />
          ) : (
            <NumberField
              place={at("max_ttfa_ms")}
              label="First audio within (ms)"
              placeholder="No limit"
            />
          )}
          <TextField place={at("intent")} label="Intent" placeholder="A label; not checked" />
          <MustField
            place={at("hangs_up")}
            label="Hanging up"
            choices={["Not checked", "Must hang up after this turn", "Must not hang up"]}
          />
          <MustField
            place={at("transfers")}
            label="Transfer"
            choices={["Not checked", "Must transfer the call", "Must not transfer it"]}
          />
        </div>
        <Checkbox
          checked={valueAt(expect, ["interrupted"]) === true}
          onChange={({ target }) => set(at("interrupted"), target.checked || undefined)}
        >
          The agent yields when the next turn barges in
        </Checkbox>
        <Notes place={at("interrupted")} />
      </Section>
    </DraftContext>
  );
}
