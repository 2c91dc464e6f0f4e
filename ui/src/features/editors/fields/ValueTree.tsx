import { Plus, X } from "lucide-react";
import { Button, IconButton } from "@/components/Button";
import { Select } from "@/components/Form";
import { isObject, objectOf } from "@/components/schema/shape";
import { renamed, unused, withValue } from "../draft/data";
import { KeyInput } from "./KeyInput";
import { ValueInput } from "./ValueInput";

type Props = { name: string; value: unknown; onChange: (value: unknown) => void };

const formOf = (value: unknown) =>
  Array.isArray(value) ? "list" : isObject(value) ? "fields" : "value";

export function FormSelect({ name, value, onChange }: Props) {
  const blank: Record<string, unknown> = { value: "", fields: {}, list: [] };
  return (
    <Select
      aria-label={`Form of ${name}`}
      className="w-20 shrink-0 text-muted text-xs"
      value={formOf(value)}
      onChange={({ target }) => onChange(blank[target.value])}
    >
      <option value="value">Value</option>
      <option value="fields">Fields</option>
      <option value="list">List</option>
    </Select>
  );
}

/** The fields of a mapping or the items of a list, to any depth. */
export function ValueTree({ name, value, onChange }: Props) {
  const isList = Array.isArray(value);
  const keys = Object.keys(objectOf(value));
  const rows = isList ? [...value.entries()] : Object.entries(objectOf(value));
  const fresh = isList ? value.length : unused((count) => `field_${count}`, keys);
  const last = rows.at(-1)?.[1];
  // A new item of a list of records starts with the same fields.
  const blank =
    isList && isObject(last) ? Object.fromEntries(Object.keys(last).map((key) => [key, ""])) : "";

  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      {rows.map(([key, item], at) => {
        const label = typeof key === "number" ? `${name} ${key + 1}` : key;
        const set = (next: unknown) => onChange(withValue(value, [key], next));
        const isLeaf = formOf(item) === "value";
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a key changes while it is typed
          <div key={at} className="flex flex-col gap-1.5">
            <div className="flex flex-wrap items-center gap-1.5">
              {typeof key === "number" ? (
                <span className="w-5 text-faint text-xs tabular-nums">{key + 1}</span>
              ) : (
                <div className={isLeaf ? "w-full sm:w-40" : "w-24 max-sm:grow sm:w-40"}>
                  <KeyInput
                    aria-label={`Name of ${key}`}
                    value={key}
                    taken={keys}
                    onRename={(to) => onChange(renamed(value, key, to))}
                  />
                </div>
              )}
              <div className={isLeaf ? "min-w-16 flex-1" : "sm:flex-1"}>
                {isLeaf && (
                  <ValueInput aria-label={`Value of ${label}`} value={item} onChange={set} />
                )}
              </div>
              <FormSelect name={label} value={item} onChange={set} />
              <IconButton icon={X} label={`Remove ${label}`} onClick={() => set(undefined)} />
            </div>
            {!isLeaf && (
              <div className="ml-1 border-l pl-2 sm:ml-2 sm:pl-4">
                <ValueTree name={label} value={item} onChange={set} />
              </div>
            )}
          </div>
        );
      })}
      <Button
        size="sm"
        variant="ghost"
        icon={Plus}
        className="self-start"
        aria-label={`Add to ${name}`}
        onClick={() => onChange(withValue(value, [fresh], blank))}
      >
        {isList ? "Add an item" : "Add a field"}
      </Button>
    </div>
  );
}
