import type { ComponentProps } from "react";
import { Select } from "../Form";
import { asText, type Shape } from "./shape";

const WORDS = new Map<unknown, string>([
  [true, "Yes"],
  [false, "No"],
]);

const wordFor = (choice: unknown) => WORDS.get(choice) ?? asText(choice);

type Props = Omit<ComponentProps<"select">, "value" | "onChange"> & {
  shape: Shape;
  value: unknown;
  onChange: (value: unknown) => void;
};

export function ChoiceSelect({ shape, value, onChange, ...rest }: Props) {
  const fallback = shape.keywords.default;
  const offered = shape.nullable && fallback !== null ? [...shape.choices, null] : shape.choices;
  // A value from outside the schema stays on the list until another is chosen.
  const choices = new Map(
    [...offered, ...(value === undefined ? [] : [value])].map((choice) => [
      JSON.stringify(choice),
      wordFor(choice),
    ]),
  );
  const unset = rest.required ? "Choose one" : "Not set";
  return (
    <Select
      {...rest}
      className={value === undefined ? "text-faint" : undefined}
      value={JSON.stringify(value) ?? ""}
      onChange={({ target }) => onChange(target.value ? JSON.parse(target.value) : undefined)}
    >
      <option value="">{fallback == null ? unset : `${wordFor(fallback)} (default)`}</option>
      {[...choices].map(([json, word]) => (
        <option key={json} value={json} className="text-ink">
          {word}
        </option>
      ))}
    </Select>
  );
}
