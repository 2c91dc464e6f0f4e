import { toast } from "sonner";
import { Field, Input, Select } from "@/components/Form";
import { objectOf } from "@/components/schema/shape";
import { BEHAVIORS } from "@/lib/call/behaviors";
import { useDraft, usePlace } from "../draft/context";
import { orAbsent, type Place, textOf, withValue } from "../draft/data";
import { notesFor } from "../fields/Notes";
import { NumberField } from "../fields/NumberField";
import { behaviorOf, typeOf } from "./reading";
import { comesIn, retyped } from "./retyped";

/** Cells of the turn's grid. */
export function BehaviorFields({ place }: { place: Place }) {
  const { recordings } = useDraft();
  const { value, set } = usePlace(place);
  const turn = objectOf(value);
  const behavior = usePlace([...place, "behavior"]);
  const after = usePlace([...place, "behavior", "after"]);
  const type = typeOf(behavior.value);
  const recorded = Boolean(turn.audio) || recordings.some((each) => each.turn === turn.id);
  const misread = behavior.problems.filter(({ place }) =>
    ["behavior", "type"].includes(String(place.at(-1))),
  );
  const change = (key: string, value: unknown) =>
    behavior.set(withValue(behaviorOf(behavior.value), [key], value));
  const number = (key: string, label: string, placeholder: string) => (
    <NumberField
      place={[...place, "behavior", key]}
      label={label}
      placeholder={placeholder}
      onChange={(value) => change(key, value)}
    />
  );

  function retype(to: string) {
    const next = retyped(turn, to);
    const lost = Object.keys(turn).filter((key) => key !== "behavior" && !(key in next));
    if (lost.length) toast(`The turn lost its ${lost.join(" and ")}. Undo brings it back.`);
    set(next);
  }

  return (
    <>
      <Field label="Behaviour" {...notesFor(misread)}>
        <Select value={type} onChange={({ target }) => retype(target.value)}>
          {!BEHAVIORS.has(type) && <option>{type}</option>}
          {[...BEHAVIORS].map(([each, { choice }]) => (
            <option key={each} value={each}>
              {choice}
            </option>
          ))}
        </Select>
      </Field>
      {comesIn(type) && number("delay_ms", "Into the agent's speech (ms)", "600")}
      {type === "silent" && number("duration_ms", "Silent for (ms)", "10000")}
      {type === "pause" && number("duration_ms", "Pause for (ms)", "1000")}
      {type === "pause" && (!recorded || after.value != null) && (
        <Field label="After the words" className="col-span-2" {...notesFor(after.problems)}>
          <Input
            value={textOf(after.value)}
            placeholder="Half way through"
            onChange={({ target }) => change("after", orAbsent(target.value))}
          />
        </Field>
      )}
      {type === "pause" &&
        (recorded || behaviorOf(behavior.value).at_ms != null) &&
        number("at_ms", "Into the recording (ms)", "At a natural break")}
    </>
  );
}
