import { Field, Select } from "@/components/Form";
import { usePlace } from "../draft/context";
import { type Place, textOf } from "../draft/data";
import { notesFor } from "./Notes";

type Props = {
  place: Place;
  label: string;
  /** Labels, by value. */
  choices: Record<string, string>;
  /** The default, which is left out of the file. */
  usual: string;
};

export function ChoiceField({ place, label, choices, usual }: Props) {
  const { value, set, problems } = usePlace(place);
  const typed = textOf(value) || usual;
  const listed = [typed, typed.toLowerCase()].find((each) => Object.hasOwn(choices, each));
  return (
    <Field label={label} {...notesFor(problems)}>
      <Select
        value={listed ?? typed}
        onChange={({ target }) => set(target.value === usual ? undefined : target.value)}
      >
        {listed === undefined && <option>{typed}</option>}
        {Object.entries(choices).map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </Select>
    </Field>
  );
}
