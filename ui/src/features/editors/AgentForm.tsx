import { useId } from "react";
import { toast } from "sonner";
import { api } from "@/api/client";
import { LinkButton } from "@/components/Button";
import { Field, Select } from "@/components/Form";
import { Card } from "@/components/Page";
import { SchemaForm } from "@/components/SchemaForm";
import { Callout, Loaded } from "@/components/States";
import { objectOf } from "@/components/schema/shape";
import { groupedProviders, isDeployed } from "@/lib/providers";
import { useDraft, usePlace } from "./draft/context";
import { textOf } from "./draft/data";
import { Notes, notesFor } from "./fields/Notes";
import { TextField } from "./fields/TextField";
import { stemOf } from "./files/kinds";

const PORTABLE = ["name", "description", "provider", "system_prompt"];
const COMMON = [...PORTABLE, "model"];

export function AgentForm() {
  const draft = useDraft();
  const models = useId();
  const agent = objectOf(draft.data);
  const named = usePlace(["provider"]);
  const query = api.useQuery("get", "/api/providers");
  const providers = query.data?.items ?? [];
  const typed = textOf(named.value);
  const provider = providers.find(({ name }) => name === typed.trim().toLowerCase());
  const options = Object.keys(agent).filter((key) => !COMMON.includes(key));
  const applies = (key: string) => !isDeployed(provider) || agent[key] != null;

  function switchTo(name: string) {
    const dropped = provider ? Object.keys(agent).filter((key) => !PORTABLE.includes(key)) : [];
    const kept = Object.entries(agent).filter(([key]) => !dropped.includes(key));
    draft.set([], { ...Object.fromEntries(kept), provider: name });
    if (dropped.length) toast(`Cleared ${dropped.join(", ")}. Undo brings them back.`);
  }

  return (
    <>
      <Card>
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField place={["name"]} label="Name" placeholder={stemOf(draft.file)} />
          <TextField place={["description"]} label="Description" long />
          <Field label="Provider" {...notesFor(named.problems)}>
            <Select
              value={provider?.name ?? typed}
              onChange={({ target }) => switchTo(target.value)}
            >
              {!provider && <option>{typed}</option>}
              {groupedProviders(providers).map(([title, members]) => (
                <optgroup key={title} label={title}>
                  {members.map(({ name, label }) => (
                    <option key={name} value={name}>
                      {label}
                    </option>
                  ))}
                </optgroup>
              ))}
            </Select>
          </Field>
          {applies("model") && (
            <TextField
              place={["model"]}
              label="Model"
              list={models}
              placeholder={provider?.default_model ?? undefined}
            />
          )}
          <datalist id={models}>
            {provider?.models.map((model) => (
              <option key={model} value={model} />
            ))}
          </datalist>
          {applies("system_prompt") && (
            <TextField
              place={["system_prompt"]}
              label="System prompt"
              placeholder="The template's prompt, unless you write one here"
              className="sm:col-span-2"
              long
            />
          )}
        </div>
      </Card>
      {provider && !provider.key_set && (
        <Callout
          tone="warn"
          action={
            <LinkButton size="sm" to="/settings">
              Settings
            </LinkButton>
          }
        >
          This agent needs {provider.key_setting} to run.
        </Callout>
      )}
      <Card title="Options" description="An empty field takes the provider's default.">
        <Loaded query={query}>
          {() => (
            <div className="flex flex-col gap-2">
              <SchemaForm
                key={provider?.name}
                whole
                schema={provider?.options_schema}
                value={agent}
                omit={COMMON}
                onChange={(next) => draft.set([], next)}
              />
              {options.map((key) => (
                <Notes key={key} place={[key]} />
              ))}
            </div>
          )}
        </Loaded>
      </Card>
    </>
  );
}
