import { Plus, X } from "lucide-react";
import { Button, IconButton } from "@/components/Button";
import { Checkbox, Field, Select } from "@/components/Form";
import { objectOf, type Values } from "@/components/schema/shape";
import { usePlace } from "../draft/context";
import { asList, orAbsent, type Place, renamed, textOf, unused, withValue } from "../draft/data";
import { KeyInput } from "../fields/KeyInput";
import { Notes } from "../fields/Notes";
import { Phrases } from "../fields/Phrases";
import { TextField } from "../fields/TextField";
import { ValueTree } from "../fields/ValueTree";

const TYPES = ["string", "integer", "number", "boolean", "array", "object"];
// The keywords that have fields of their own, for each type.
const SHOWN: Record<string, string[]> = {
  string: ["enum"],
  integer: ["enum"],
  number: ["enum"],
  array: ["items"],
  object: ["properties", "required"],
};

const asNumber = (text: string) => (text && String(Number(text)) === text ? Number(text) : text);

/** The properties of an object's JSON Schema. */
export function Parameters({ place }: { place: Place }) {
  const { value, set } = usePlace(place);
  const properties = objectOf(objectOf(value).properties);
  const names = Object.keys(properties);
  const required = asList(objectOf(value).required);
  const change = (next: unknown, needed: unknown[]) =>
    set(
      withValue(
        { type: "object", ...objectOf(value), properties: next },
        ["required"],
        orAbsent(needed),
      ),
    );

  return (
    <div className="flex flex-col gap-2">
      {names.map((name, at) => {
        const others = required.filter((each) => each !== name);
        return (
          <fieldset
            // biome-ignore lint/suspicious/noArrayIndexKey: a name changes while it is typed
            key={at}
            aria-label={`parameter ${name}`}
            className="min-w-0 rounded-md border p-3"
          >
            <Schema
              place={[...place, "properties", name]}
              name={
                <Field label="Name">
                  <KeyInput
                    value={name}
                    taken={names}
                    onRename={(to) =>
                      change(
                        renamed(properties, name, to),
                        required.map((each) => (each === name ? to : each)),
                      )
                    }
                  />
                </Field>
              }
              actions={
                <div className="flex h-8 items-center justify-between gap-2 max-sm:col-span-2 sm:mt-5">
                  <Checkbox
                    checked={required.includes(name)}
                    onChange={({ target }) =>
                      change(properties, target.checked ? [...others, name] : others)
                    }
                  >
                    Required
                  </Checkbox>
                  <IconButton
                    icon={X}
                    label={`Remove parameter ${name}`}
                    onClick={() => change(withValue(properties, [name], undefined), others)}
                  />
                </div>
              }
            />
          </fieldset>
        );
      })}
      <Notes place={place} depth={0} />
      <Notes place={[...place, "required"]} />
      <Button
        size="sm"
        variant="ghost"
        icon={Plus}
        className="self-start"
        onClick={() => {
          const name = unused((count) => `parameter_${count}`, names);
          change({ ...properties, [name]: { type: "string" } }, required);
        }}
      >
        Add a parameter
      </Button>
    </div>
  );
}

type SchemaProps = { place: Place; name?: React.ReactNode; actions?: React.ReactNode };

function Schema({ place, name, actions }: SchemaProps) {
  const { value, set } = usePlace(place);
  const schema = objectOf(value);
  const type = textOf(schema.type);
  const own = SHOWN[type] ?? [];
  const shown = ["type", "description", ...own];
  const part = (keep: (key: string) => boolean): Values =>
    Object.fromEntries(Object.entries(schema).filter(([key]) => keep(key)));
  const more = part((key) => !shown.includes(key));

  function retype(next: string) {
    const kept = part((key) => !own.includes(key));
    set({ ...kept, type: next, ...(next === "array" ? { items: { type: "string" } } : {}) });
  }

  return (
    <div className="flex flex-col gap-2">
      <div className="grid grid-cols-2 items-start gap-2 lg:grid-cols-[11rem_7rem_1fr_auto]">
        {name ?? <span className="mt-6.5 text-muted">Each item</span>}
        <Field label="Type">
          <Select value={type} onChange={({ target }) => retype(target.value)}>
            {!TYPES.includes(type) && <option value={type}>{type || "any"}</option>}
            {TYPES.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </Select>
        </Field>
        <TextField
          place={[...place, "description"]}
          label="Description"
          className="max-sm:col-span-2"
        />
        {actions}
      </div>
      <Notes place={[...place, "type"]} />
      {own.includes("enum") && (
        <Phrases
          place={[...place, "enum"]}
          label="Allowed values"
          placeholder="Any"
          parse={type === "string" ? String : asNumber}
        />
      )}
      {(type === "array" || type === "object") && (
        <div className="border-l pl-3">
          {type === "array" ? <Schema place={[...place, "items"]} /> : <Parameters place={place} />}
        </div>
      )}
      <details>
        <summary className="w-fit text-faint text-xs">
          More keywords{Object.keys(more).length > 0 && `: ${Object.keys(more).join(", ")}`}
        </summary>
        <div className="mt-2">
          <ValueTree
            name="keywords"
            value={more}
            onChange={(next) => set({ ...part((key) => shown.includes(key)), ...objectOf(next) })}
          />
        </div>
      </details>
      {Object.keys(more).map((key) => (
        <Notes key={key} place={[...place, key]} />
      ))}
    </div>
  );
}
