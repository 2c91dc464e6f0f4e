import { Checkbox, Field, Select } from "@/components/Form";
import { isObject } from "@/components/schema/shape";
import { type Draft, DraftContext, useDraft, usePlace } from "../draft/context";
import { isSame, type Place, textOf, valueAt, withValue } from "../draft/data";
import { Notes, notesFor } from "../fields/Notes";
import { NumberField } from "../fields/NumberField";
import { Phrases } from "../fields/Phrases";
import { Section } from "../fields/Section";
import { TextField } from "../fields/TextField";

const UNCHECKED = { tools: "any" };

export function ExpectedReply({ place, silent }: { place: Place; silent: boolean }) {
  const draft = useDraft();
  const at = (key: string) => [...place, key];
  const expect = valueAt(draft.data, place);
  const speaks = usePlace(at("speaks"));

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
            <Field label="In the silence, the agent" {...notesFor(speaks.problems)}>
              <Select
                value={textOf(speaks.value)}
                onChange={({ target }) =>
                  set(at("speaks"), target.value ? target.value === "true" : undefined)
                }
              >
                <option value="">May speak or not</option>
                <option value="true">Must speak</option>
                <option value="false">Must stay silent</option>
              </Select>
            </Field>
          ) : (
            <NumberField
              place={at("max_ttfa_ms")}
              label="First audio within (ms)"
              placeholder="No limit"
            />
          )}
          <TextField place={at("intent")} label="Intent" placeholder="A label; not checked" />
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
