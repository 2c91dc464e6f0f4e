import { Plus, X } from "lucide-react";
import { IconButton } from "@/components/Button";
import { Field, Select } from "@/components/Form";
import { plural } from "@/lib/format";
import { type Catalog, folderOf, scriptsAt } from "./catalog";
import { options } from "./options";

type Props = {
  catalog: Catalog;
  chosen: string[];
  /** The template has turns of its own. */
  ownTurns: boolean;
  onChange: (scripts: string[]) => void;
};

function choicesIn(catalog: Catalog): [path: string, label: string][] {
  const folders = [...new Set(catalog.scripts.map((each) => folderOf(each.path)))]
    .map((path) => ({ path, held: scriptsAt(catalog, path).length }))
    .filter(({ held }) => held > 1);
  return [
    ...catalog.scripts.map((each): [string, string] => [each.path, each.file]),
    ...folders.map(({ path, held }): [string, string] => [
      path,
      `${path}/ (all ${plural(held, "script")})`,
    ]),
  ];
}

export function ScriptPicker({ catalog, chosen, ownTurns, onChange }: Props) {
  const choices = choicesIn(catalog);
  const rows = chosen.length ? chosen : [""];
  const covered = chosen.flatMap((path) => scriptsAt(catalog, path));
  const next = chosen.length > 0 && catalog.scripts.find((each) => !covered.includes(each));
  const alone = rows.length === 1;

  return (
    <div className="flex min-w-0 flex-col gap-2 max-sm:col-span-2">
      {rows.map((path, index) => {
        const free = choices.filter(([each]) => each === path || !chosen.includes(each));
        if (alone && ownTurns) free.unshift(["", "The template’s own turns"]);
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row keeps the focus when its value changes
          <div key={index} className="flex items-start gap-1">
            <Field
              label={index ? `Script ${index + 1}` : "Script"}
              hint={alone && catalog.scripts.find((each) => each.path === path)?.description}
              className="flex-1"
            >
              <Select
                value={path}
                onChange={({ target }) => onChange(rows.with(index, target.value).filter(Boolean))}
              >
                {options(free, path)}
              </Select>
            </Field>
            {!alone && (
              <IconButton
                icon={X}
                label={`Leave out ${path}`}
                className="mt-5.5"
                onClick={() => onChange(chosen.toSpliced(index, 1))}
              />
            )}
            {next && index === rows.length - 1 && (
              <IconButton
                icon={Plus}
                label="Add another"
                className="mt-5.5"
                onClick={() => onChange([...chosen, next.path])}
              />
            )}
          </div>
        );
      })}
    </div>
  );
}
