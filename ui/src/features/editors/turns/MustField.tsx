import { Field, Select } from "@/components/Form";
import { usePlace } from "../draft/context";
import { type Place, textOf } from "../draft/data";
import { notesFor } from "../fields/Notes";

type Props = { place: Place; label: string; choices: [either: string, must: string, not: string] };

/** An expectation that is true, false or absent. */
export function MustField({ place, label, choices: [either, must, not] }: Props) {
  const { value, set, problems } = usePlace(place);
  return (
    <Field label={label} {...notesFor(problems)}>
      <Select
        value={textOf(value)}
        onChange={({ target }) => set(target.value ? target.value === "true" : undefined)}
      >
        <option value="">{either}</option>
        <option value="true">{must}</option>
        <option value="false">{not}</option>
      </Select>
    </Field>
  );
}
