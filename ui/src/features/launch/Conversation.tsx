import type { Schemas } from "@/api/client";
import { Field, Input, Select } from "@/components/Form";
import { Card } from "@/components/Page";
import type { Catalog } from "./catalog";
import { type Form, turnsProblem } from "./form";
import { TurnsPreview } from "./TurnsPreview";

// Keyed by the API's type, so that a new transport does not compile until it has a name here.
const TRANSPORTS: Record<Schemas["RunSpec"]["transport"], string> = {
  "direct-injection": "Direct injection",
};

/** A value from a link stays on show even when it is not on the list, for the server to refuse. */
function options(labels: [value: string, label: string][], chosen: string) {
  const all = new Map(labels);
  if (!all.has(chosen)) all.set(chosen, chosen || "Choose one");
  return [...all].map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

type Props = { catalog: Catalog; form: Required<Form>; update: (changes: Partial<Form>) => void };

export function Conversation({ catalog, form, update }: Props) {
  const template = catalog.templates.find((each) => each.id === form.template);
  const script = catalog.scripts.find((each) => each.path === form.script);
  const available = form.script ? script?.turns : template?.turns;
  const transport = form.transport || "direct-injection";
  const scripts = catalog.scripts.map((each): [string, string] => [each.path, each.file]);
  if (template?.turns !== 0) scripts.unshift(["", "The template’s own turns"]);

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
        <Field label="Script" hint={script?.description} className="max-sm:col-span-2">
          <Select
            value={form.script}
            onChange={({ target }) => update({ script: target.value, template: form.template })}
          >
            {options(scripts, form.script)}
          </Select>
        </Field>
        <Field label="Number of turns" error={turnsProblem(form.turns)}>
          <Input
            inputMode="numeric"
            autoComplete="off"
            value={form.turns}
            placeholder={available ? `All ${available}` : "All"}
            onChange={({ target }) => update({ turns: target.value })}
          />
        </Field>
        <Field label="Transport">
          <Select value={transport} onChange={({ target }) => update({ transport: target.value })}>
            {options(Object.entries(TRANSPORTS), transport)}
          </Select>
        </Field>
      </div>
      <TurnsPreview
        template={form.template}
        script={form.script}
        limit={(!turnsProblem(form.turns) && Number(form.turns)) || Number.POSITIVE_INFINITY}
      />
    </Card>
  );
}
