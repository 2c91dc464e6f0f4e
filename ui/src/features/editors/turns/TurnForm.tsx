import { Field, Select } from "@/components/Form";
import { objectOf } from "@/components/schema/shape";
import { usePlace } from "../draft/context";
import { type Place, withValue } from "../draft/data";
import { Notes, notesFor } from "../fields/Notes";
import { NumberField } from "../fields/NumberField";
import { TextField } from "../fields/TextField";
import { ExpectedCalls } from "./ExpectedCalls";
import { ExpectedReply } from "./ExpectedReply";
import { behaviorOf, isBargeIn, type ToolChoice } from "./reading";
import { Voice } from "./Voice";

export function TurnForm({ place, tools }: { place: Place; tools: ToolChoice[] }) {
  const at = (...keys: string[]) => [...place, ...keys];
  const behavior = usePlace(at("behavior"));
  const isBlank = Object.keys(objectOf(usePlace(place).value)).length <= 1;
  const bargesIn = isBargeIn(behavior.value);
  const change = (key: string, value: unknown) =>
    behavior.set(withValue(behaviorOf(behavior.value), [key], value));
  const misread = behavior.problems.filter((problem) => problem.place.at(-1) !== "delay_ms");

  return (
    <>
      <TextField place={at("text")} label="The caller says" long autoFocus={isBlank} />
      <Voice place={place} />
      <div className="grid grid-cols-2 gap-3 lg:grid-cols-4">
        <TextField place={at("id")} label="Id" />
        <TextField place={at("category")} label="Category" placeholder="A label" />
        <Field label="Starts" {...notesFor(misread)}>
          <Select
            value={bargesIn ? "barge_in" : "sequential"}
            onChange={({ target }) =>
              target.value === "barge_in" ? change("type", "barge_in") : behavior.set(undefined)
            }
          >
            <option value="sequential">After the agent</option>
            <option value="barge_in">As a barge-in</option>
          </Select>
        </Field>
        {bargesIn && (
          <NumberField
            place={at("behavior", "delay_ms")}
            label="Into the agent's speech (ms)"
            placeholder="600"
            onChange={(value) => change("delay_ms", value)}
          />
        )}
      </div>
      <Notes place={at("expect")} depth={0} />
      <ExpectedCalls place={at("expect")} tools={tools} />
      <ExpectedReply place={at("expect")} />
    </>
  );
}
