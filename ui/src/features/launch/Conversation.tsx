import { Field, Input, Select } from "@/components/Form";
import { Card } from "@/components/Page";
import { type Catalog, folderOf } from "./catalog";
import { countProblem, type Form } from "./form";
import { options } from "./options";
import { ScriptPicker } from "./ScriptPicker";
import { ScriptsPreview } from "./ScriptsPreview";
import { TurnsPreview } from "./TurnsPreview";

type Props = { catalog: Catalog; form: Required<Form>; update: (changes: Partial<Form>) => void };

export function Conversation({ catalog, form, update }: Props) {
  const template = catalog.templates.find((each) => each.id === form.template);
  const [first = "", ...others] = form.scripts;
  const script = catalog.scripts.find((each) => each.path === first);
  const several =
    others.length > 0 ||
    Boolean(script?.simulated_calls.length) ||
    catalog.scripts.some((each) => folderOf(each.path) === first);
  const available = several ? undefined : first ? script?.turns : template?.turns;
  const limit = (!countProblem(form.turns) && Number(form.turns)) || Number.POSITIVE_INFINITY;
  const transport = form.transport || (catalog.transports[0]?.name ?? "");
  const carried = catalog.transports.find((each) => each.name === form.transport);

  return (
    <Card title="Conversation" flush>
      <div className="grid grid-cols-2 gap-x-4 gap-y-3 p-4">
        <Field label="Template" hint={template?.description} className="max-sm:col-span-2">
          <Select
            value={form.template}
            onChange={({ target }) => update({ template: target.value })}
          >
            {options(
              catalog.templates.map((each) => [each.id, each.name ?? each.id]),
              form.template,
            )}
          </Select>
        </Field>
        <ScriptPicker
          catalog={catalog}
          chosen={form.scripts}
          ownTurns={template?.turns !== 0}
          onChange={(scripts) => update({ scripts, template: form.template })}
        />
        <Field label="Number of turns" error={countProblem(form.turns)}>
          <Input
            inputMode="numeric"
            autoComplete="off"
            value={form.turns}
            placeholder={available ? `All ${available}` : "All"}
            onChange={({ target }) => update({ turns: target.value })}
          />
        </Field>
        <Field label="Transport" hint={carried?.description}>
          <Select value={transport} onChange={({ target }) => update({ transport: target.value })}>
            {options(
              catalog.transports.map((each) => [each.name, each.label]),
              transport,
            )}
          </Select>
        </Field>
      </div>
      {several ? (
        <ScriptsPreview catalog={catalog} chosen={form.scripts} limit={limit} />
      ) : (
        <TurnsPreview template={form.template} script={first} limit={limit} />
      )}
    </Card>
  );
}
