import { Trash2, Undo2 } from "lucide-react";
import { useId, useState } from "react";
import { api, messageOf, type Schemas } from "@/api/client";
import { Button, IconButton } from "@/components/Button";
import { Confirm } from "@/components/Dialog";
import { Input, Select } from "@/components/Form";
import { TestVerdict } from "./TestVerdict";
import { useSettingChanges } from "./useSettingChanges";
import type { Setting } from "./wording";

type Props = { setting: Setting; providers: Schemas["ProviderView"][] };

export function SettingForm({ setting, providers }: Props) {
  const { key, secret, choices } = setting;
  const modelsId = useId();
  const [draft, setDraft] = useState<string | null>(null);
  const [removing, setRemoving] = useState(false);
  const test = api.useMutation("post", "/api/providers/{name}/test");
  const change = useSettingChanges(key, () => {
    setDraft(null);
    test.reset();
  });

  const keyOf = providers.find((provider) => provider.key_setting === key);
  const models = providers.find((provider) => provider.model_setting === key)?.models;
  const fixed = setting.source === "environment";
  const current = secret || (setting.source === "default" && !choices) ? "" : (setting.value ?? "");
  const edited = draft !== null && draft.trim() !== current;
  const control = {
    "aria-label": `Value of ${key}`,
    "aria-invalid": change.isError || undefined,
    disabled: fixed,
    value: draft ?? current,
  };

  function edit(value: string | null) {
    setDraft(value);
    change.reset();
  }

  return (
    <>
      <form
        className="flex items-center gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          if (edited) change.mutate(draft.trim() || null);
        }}
      >
        {choices ? (
          <Select {...control} className="flex-1" onChange={({ target }) => edit(target.value)}>
            {[...new Set([...choices, current])].map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </Select>
        ) : (
          <Input
            {...control}
            type={secret ? "password" : "text"}
            autoComplete={secret ? "new-password" : "off"}
            spellCheck={false}
            list={models && modelsId}
            placeholder={setting.value?.replaceAll("*", "••") ?? models?.[0] ?? "Not set"}
            onChange={({ target }) => edit(target.value)}
            onKeyDown={(event) => event.key === "Escape" && edit(null)}
          />
        )}
        <datalist id={modelsId}>
          {models?.map((model) => (
            <option key={model} value={model} />
          ))}
        </datalist>
        {edited && (
          <Button type="submit" variant="primary" busy={change.isPending}>
            Save
          </Button>
        )}
        {keyOf && !edited && (
          <Button
            disabled={setting.value === null}
            busy={test.isPending}
            onClick={() => test.mutate({ params: { path: { name: keyOf.name } } })}
          >
            Test
          </Button>
        )}
        {setting.saved && !edited && (
          <IconButton
            icon={secret ? Trash2 : Undo2}
            label="Remove the saved value"
            onClick={() => (secret ? setRemoving(true) : change.mutate(null))}
          />
        )}
      </form>
      {fixed && (
        <p className="text-faint text-xs">
          Change it where the server is started{setting.saved && ". It hides a saved value"}.
        </p>
      )}
      {change.error && (
        <p role="alert" className="text-bad text-xs">
          {messageOf(change.error)}
        </p>
      )}
      {test.data && !edited && <TestVerdict {...test.data} />}
      <Confirm
        open={removing}
        title={`Remove the saved ${key}?`}
        description="It cannot be shown or brought back, so you will need the key to save it again."
        action="Remove"
        busy={change.isPending}
        onConfirm={() => change.mutate(null, { onSettled: () => setRemoving(false) })}
        onClose={() => setRemoving(false)}
      />
    </>
  );
}
