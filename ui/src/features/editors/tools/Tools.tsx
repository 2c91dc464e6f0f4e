import { Plus } from "lucide-react";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Card } from "@/components/Page";
import { Callout } from "@/components/States";
import { objectOf } from "@/components/schema/shape";
import { usePlace } from "../draft/context";
import { asList, type Place, textOf, unused } from "../draft/data";
import { ChoiceField } from "../fields/ChoiceField";
import { Notes } from "../fields/Notes";
import { Rows } from "../fields/Rows";
import { Section } from "../fields/Section";
import { TextField } from "../fields/TextField";
import { useOpenRow } from "../fields/useOpenRow";
import { Mock } from "./Mock";
import { Parameters } from "./Parameters";

const nameOf = (tool: unknown) => textOf(objectOf(tool).name);

function ToolForm({ place }: { place: Place }) {
  const { handler, parameters } = objectOf(usePlace(place).value);
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-[1fr_2fr]">
        <TextField place={[...place, "name"]} label="Tool name" disabled={Boolean(handler)} />
        <TextField place={[...place, "description"]} label="What the agent is told it does" long />
        <ChoiceField
          place={[...place, "ends_call"]}
          label="Ends the call"
          usual=""
          choices={{ "": "No", hang_up: "By hanging up", transfer: "By a transfer" }}
        />
      </div>
      <Section title="Parameters">
        <Parameters place={[...place, "parameters"]} />
      </Section>
      {handler ? (
        <Callout>
          The Python handler <code>{textOf(handler)}</code> answers this tool. It is code, so it and
          the tool's name can be changed only in the file.
          <Notes place={[...place, "handler"]} />
        </Callout>
      ) : (
        <Mock place={[...place, "mock"]} parameters={objectOf(objectOf(parameters).properties)} />
      )}
    </>
  );
}

function summary(tool: unknown) {
  const { description, handler } = objectOf(tool);
  return (
    <>
      <span className="truncate font-mono text-tool text-xs">{nameOf(tool)}</span>
      <span className="min-w-0 flex-1 truncate text-muted">{textOf(description)}</span>
      {Boolean(handler) && <Badge>Python</Badge>}
    </>
  );
}

export function Tools() {
  const { value, set } = usePlace(["tools"]);
  const tools = asList(value);
  const row = useOpenRow("tool");
  const freeName = (stem: string) => unused((count) => `${stem}_${count}`, tools.map(nameOf));
  return (
    <Card title="Tools" description="What the agent may call, and what it gets back." flush>
      <Rows
        {...row}
        place={["tools"]}
        nameOf={(tool, at) => `tool ${nameOf(tool) || at + 1}`}
        summary={summary}
        copyOf={(tool) => {
          const { handler: _, ...rest } = objectOf(tool);
          return { ...rest, name: freeName(nameOf(tool)) };
        }}
      >
        {(place) => <ToolForm place={place} />}
      </Rows>
      <div className={tools.length ? "border-t p-1.5" : "p-1.5"}>
        <Button
          variant="ghost"
          icon={Plus}
          onClick={() => {
            set([...tools, { name: freeName("tool") }]);
            row.onOpen(tools.length);
          }}
        >
          Add a tool
        </Button>
      </div>
    </Card>
  );
}
