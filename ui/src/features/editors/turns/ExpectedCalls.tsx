import { Plus, X } from "lucide-react";
import { Button, IconButton } from "@/components/Button";
import { Checkbox, Input, Select } from "@/components/Form";
import { SchemaForm } from "@/components/SchemaForm";
import { Segmented } from "@/components/Segmented";
import { objectOf, type Values } from "@/components/schema/shape";
import { usePlace } from "../draft/context";
import { orAbsent, type Place, textOf } from "../draft/data";
import { Notes } from "../fields/Notes";
import { Section } from "../fields/Section";
import { ValueTree } from "../fields/ValueTree";
import { allowsAnyCall, callsOf, type ToolChoice } from "./reading";

type Mode = "any" | "none" | "calls";

const MODES: { value: Mode; label: string }[] = [
  { value: "any", label: "Not checked" },
  { value: "none", label: "No call" },
  { value: "calls", label: "These calls" },
];
const HINTS = {
  any: "The agent may call any tool, or none.",
  none: "The turn fails if any tool is called.",
  calls: "These and no others. An argument left empty may be anything.",
};

export function ExpectedCalls({ place, tools }: { place: Place; tools: ToolChoice[] }) {
  const { value, set } = usePlace(place);
  const { tool, args: _, tools: listed, ordered, ...others } = objectOf(value);
  const calls = callsOf(value);
  const mode: Mode = allowsAnyCall(value) ? "any" : calls.length ? "calls" : "none";
  const fresh = { tool: tools[0]?.name ?? "tool_name" };

  function setCalls(next: Values[]) {
    // A file keeps the form that it had.
    const asList = next.length > 1 || (next.length === 1 && mode === "calls" && !tool);
    if (asList) set({ tools: next, ...(ordered === undefined ? {} : { ordered }), ...others });
    else set({ ...(next[0] ?? { tool: null }), ...others });
  }

  function setMode(next: Mode) {
    if (next === "any") set(orAbsent(others) && { tools: "any", ...others });
    else setCalls(next === "none" ? [] : [fresh]);
  }

  return (
    <Section
      title="Tool calls"
      hint={HINTS[mode]}
      actions={<Segmented label="Tool calls" value={mode} options={MODES} onChange={setMode} />}
    >
      {calls.map((call, at) => {
        const name = textOf(call.tool);
        const declared = tools.find((each) => each.name === name);
        const here = listed && !tool ? [...place, "tools", at] : place;
        const rename = (to: string) => setCalls(calls.with(at, { tool: to }));
        const setArgs = (args: unknown) =>
          setCalls(calls.with(at, { tool: name, ...(orAbsent(args) ? { args } : {}) }));
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a call is known only by its place
          <div key={at} className="flex flex-col gap-2 rounded-md border p-3">
            <div className="flex items-center justify-between gap-2">
              {tools.length ? (
                <Select
                  aria-label="Tool"
                  className="w-72 font-mono text-xs"
                  value={name}
                  onChange={({ target }) => rename(target.value)}
                >
                  {[...new Set([...tools.map((each) => each.name), name])].map((each) => (
                    <option key={each}>{each}</option>
                  ))}
                </Select>
              ) : (
                <Input
                  aria-label="Tool"
                  className="w-72 font-mono text-xs"
                  value={name}
                  onChange={({ target }) => rename(target.value || name)}
                />
              )}
              <IconButton
                icon={X}
                label={`Remove the call to ${name}`}
                onClick={() => setCalls(calls.toSpliced(at, 1))}
              />
            </div>
            <Notes place={[...here, "tool"]} />
            {declared ? (
              <SchemaForm
                key={name}
                schema={declared.parameters}
                value={objectOf(call.args)}
                onChange={setArgs}
              />
            ) : (
              <ValueTree name="arguments" value={objectOf(call.args)} onChange={setArgs} />
            )}
            <Notes place={[...here, "args"]} />
          </div>
        );
      })}
      {mode === "calls" && (
        <div className="-mt-1 flex items-center gap-4">
          <Button size="sm" variant="ghost" icon={Plus} onClick={() => setCalls([...calls, fresh])}>
            Add a call
          </Button>
          {calls.length > 1 && (
            <Checkbox
              checked={ordered === true}
              onChange={({ target }) =>
                set({ tools: calls, ...(target.checked ? { ordered: true } : {}), ...others })
              }
            >
              In this order
            </Checkbox>
          )}
        </div>
      )}
      <Notes place={[...place, "tools"]} depth={1} />
    </Section>
  );
}
