import { type ComponentProps, useState } from "react";
import { Input } from "@/components/Form";

type Props = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  value: string;
  taken: string[];
  onRename: (key: string) => void;
};

/** A name that is empty, or another's, is never applied: it would swallow that entry. */
export function KeyInput({ value, taken, onRename, ...rest }: Props) {
  const [typed, setTyped] = useState<string>();
  const isFree = (key: string) => key !== "" && (key === value || !taken.includes(key));
  const isRefused = typed !== undefined && !isFree(typed);
  return (
    <Input
      {...rest}
      className="font-mono text-xs"
      value={typed ?? value}
      autoComplete="off"
      spellCheck={false}
      aria-invalid={isRefused || undefined}
      title={isRefused ? "Each needs a name of its own." : undefined}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        // JavaScript moves a key that is a whole number to the front, from under the cursor.
        if (isFree(target.value) && !/^\d+$/.test(target.value)) onRename(target.value);
      }}
      onBlurCapture={() =>
        typed !== undefined && typed !== value && isFree(typed) && onRename(typed)
      }
    />
  );
}
