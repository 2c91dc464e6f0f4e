import { type ComponentProps, useState } from "react";
import { Input } from "@/components/Form";

function parse(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    const isRounded = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
    return isRounded ? text : value;
  } catch {
    return text;
  }
}

function show(value: unknown): string {
  if (value === undefined) return "";
  const isBare = typeof value === "string" && parse(value) === value && !value.includes("\n");
  return isBare ? value : JSON.stringify(value);
}

type Props = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  value: unknown;
  onChange: (value: unknown) => void;
};

/** Any value on one line: 12 is a number, true a boolean, and `"12"`, 19:00 and 01 are text. */
export function ValueInput({ value, onChange, ...rest }: Props) {
  // "0." and "0.50" must survive on their way to being a number.
  const [typed, setTyped] = useState<string>();
  return (
    <Input
      {...rest}
      value={typed ?? show(value)}
      autoComplete="off"
      spellCheck={false}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(parse(target.value));
      }}
    />
  );
}
