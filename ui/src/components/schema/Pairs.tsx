import { Plus, X } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../Button";
import { Input } from "../Form";
import { asText, listOf, objectOf, type Shape, type Values } from "./shape";

type Pair = [key: string, text: unknown];

type Props = { name: string; shape: Shape; value: Values; onChange: (value: unknown) => void };

const named = (pairs: Pair[]) => Object.fromEntries(pairs.filter(([key]) => key));

/** A mapping from names of the user's choice to texts, such as headers. */
export function Pairs({ name, shape, value, onChange }: Props) {
  // A row whose name is empty or repeated, on its way to another, has no place in the value.
  const [typed, setTyped] = useState<Pair[]>([]);
  const pairs = asText(named(typed)) === asText(value) ? typed : Object.entries(value);
  const [example] = Object.entries(objectOf(listOf(shape.keywords.examples)[0]));

  function change(next: Pair[]) {
    setTyped(next);
    onChange(next.some(([key]) => key) ? named(next) : undefined);
  }

  return (
    <>
      {pairs.map(([key, text], at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a name changes while it is typed
        <div key={at} className="grid grid-cols-[2fr_3fr_auto] items-center gap-1.5">
          <Input
            aria-label={`${name}: name ${at + 1}`}
            aria-invalid={pairs.slice(at + 1).some(([later]) => key && later === key)}
            placeholder={example?.[0] ?? "Name"}
            spellCheck={false}
            value={key}
            onChange={({ target }) => change(pairs.with(at, [target.value, text]))}
          />
          <Input
            aria-label={`${name}: value ${at + 1}`}
            placeholder={example ? asText(example[1]) : "Value"}
            autoComplete="off"
            spellCheck={false}
            value={asText(text)}
            onChange={({ target }) => change(pairs.with(at, [key, target.value]))}
          />
          <IconButton
            icon={X}
            label={`Remove ${key || "this row"} from ${name}`}
            onClick={() => change(pairs.toSpliced(at, 1))}
          />
        </div>
      ))}
      <Button
        size="sm"
        icon={Plus}
        className="self-start"
        onClick={() => setTyped([...pairs, ["", ""]])}
      >
        Add to {name}
      </Button>
    </>
  );
}
