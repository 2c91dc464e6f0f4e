import { type ComponentProps, useId, useState } from "react";
import { Input } from "../Form";
import { asText, listOf, type Shape } from "./shape";

const DECIMAL = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

/** Text that does not parse is passed on as it is, to be refused rather than silently dropped. */
function parse(text: string, kind: Shape["kind"]): unknown {
  if (text === "") return undefined;
  if (kind === "text") return text;
  if (kind === "number") return DECIMAL.test(text) && Number.isFinite(+text) ? +text : text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function show(value: unknown, kind: Shape["kind"]): string {
  if (value == null) return "";
  // The string "12" needs its quotes, or it would come back as a number.
  const ambiguous = kind === "json" && typeof value === "string" && parse(value, kind) !== value;
  return ambiguous ? JSON.stringify(value) : asText(value);
}

type Props = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  shape: Shape;
  value: unknown;
  onChange: (value: unknown) => void;
};

export function TypedInput({ shape, value, onChange, ...rest }: Props) {
  const listId = useId();
  // "0." and "0.50" must survive on their way to being a number.
  const [draft, setDraft] = useState<string>();
  const { kind, keywords } = shape;
  const examples = listOf(keywords.examples).map(asText);
  const fallback = value === null ? "null" : show(keywords.default, kind);
  const unset = kind === "json" ? "Text or JSON" : "Not set";
  return (
    <>
      <Input
        {...rest}
        value={draft ?? show(value, kind)}
        placeholder={fallback || (rest.required ? "Required" : unset)}
        list={examples.length ? listId : undefined}
        autoComplete="off"
        spellCheck={false}
        className={kind === "json" ? "font-mono text-xs" : undefined}
        onBlur={() => setDraft(undefined)}
        onChange={({ target }) => {
          setDraft(target.value);
          onChange(parse(target.value, kind));
        }}
      />
      {examples.length > 0 && (
        <datalist id={listId}>
          {examples.map((example) => (
            <option key={example} value={example} />
          ))}
        </datalist>
      )}
    </>
  );
}
