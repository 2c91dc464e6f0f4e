import type { ComponentProps } from "react";
import { Field, Input, Textarea } from "@/components/Form";
import { usePlace } from "../draft/context";
import { orAbsent, type Place, textOf } from "../draft/data";
import { notesFor } from "./Notes";

type Props = Pick<
  ComponentProps<"input">,
  "placeholder" | "className" | "disabled" | "list" | "autoFocus"
> & {
  place: Place;
  label: string;
  hint?: string;
  long?: boolean;
};

export function TextField({ place, label, hint, long, className, ...rest }: Props) {
  const { value, set, problems } = usePlace(place);
  const text = textOf(value);
  const Control = long || text.includes("\n") ? Textarea : Input;
  return (
    <Field label={label} className={className} {...notesFor(problems, hint)}>
      <Control
        {...rest}
        value={text}
        autoComplete="off"
        onChange={({ target }) => set(orAbsent(target.value))}
      />
    </Field>
  );
}
