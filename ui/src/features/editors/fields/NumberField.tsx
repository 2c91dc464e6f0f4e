import { Field } from "@/components/Form";
import { usePlace } from "../draft/context";
import { orAbsent, type Place } from "../draft/data";
import { notesFor } from "./Notes";
import { ValueInput } from "./ValueInput";

type Props = {
  place: Place;
  label: string;
  hint?: string;
  placeholder?: string;
  onChange?: (value: unknown) => void;
};

export function NumberField({ place, label, hint, placeholder, onChange }: Props) {
  const { value, set, problems } = usePlace(place);
  return (
    <Field label={label} {...notesFor(problems, hint)}>
      <ValueInput
        inputMode="decimal"
        placeholder={placeholder}
        value={value ?? undefined}
        onChange={(next) => (onChange ?? set)(orAbsent(next))}
      />
    </Field>
  );
}
