import { useParams } from "react-router";
import { api } from "@/api/client";
import { Card } from "@/components/Page";
import { Segmented } from "@/components/Segmented";
import { objectOf } from "@/components/schema/shape";
import { useUrlState } from "@/lib/useUrlState";
import { usePlace } from "./draft/context";
import { orAbsent, type Place } from "./draft/data";
import { Notes } from "./fields/Notes";
import { TextField } from "./fields/TextField";
import { rowOf } from "./fields/useOpenRow";
import { ValueTree } from "./fields/ValueTree";
import { counted, EVERY, FileList } from "./files/FileList";
import { stemOf } from "./files/kinds";
import { OpenFile } from "./files/OpenFile";
import { Tools } from "./tools/Tools";
import { TemplateTurns } from "./turns/TemplateTurns";

const TABS = [
  { value: "prompt", label: "Prompt" },
  { value: "tools", label: "Tools" },
  { value: "state", label: "State" },
  { value: "turns", label: "Turns" },
];

function viewOf(place: Place) {
  const [key] = place;
  if (key === "tools") {
    return { tab: key, tool: rowOf(place), case: place.includes("cases") ? rowOf(place, 1) : "" };
  }
  if (key === "utterances" || key === "script") return { tab: "turns", turn: rowOf(place) };
  return { tab: key === "state" ? key : "prompt" };
}

function Prompt({ file }: { file: string }) {
  return (
    <Card>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField place={["name"]} label="Name" />
        <TextField place={["id"]} label="Id" placeholder={stemOf(file)} />
        <div className="col-span-full flex flex-col gap-3">
          <TextField place={["description"]} label="Description" />
          <TextField place={["system_prompt"]} label="System prompt" long />
          <TextField
            place={["first_message"]}
            label="First message"
            hint="If there is one, the agent opens the call with it."
            long
          />
        </div>
      </div>
    </Card>
  );
}

function State() {
  const { value, set } = usePlace(["state"]);
  return (
    <Card title="State" description="What each call starts with. Mocks read it and change it.">
      <ValueTree name="state" value={objectOf(value)} onChange={(next) => set(orAbsent(next))} />
      <Notes place={["state"]} />
    </Card>
  );
}

function Template({ file }: { file: string }) {
  const [{ tab }, show] = useUrlState({ tab: "prompt", tool: "", case: "", turn: "" });
  return (
    <OpenFile kind="template" file={file} onShow={(place) => show(viewOf(place))}>
      <div>
        <Segmented label="Part" value={tab} options={TABS} onChange={(tab) => show({ tab })} />
      </div>
      {tab === "prompt" && <Prompt file={file} />}
      {tab === "tools" && <Tools />}
      {tab === "state" && <State />}
      {tab === "turns" && <TemplateTurns />}
    </OpenFile>
  );
}

function Templates() {
  const query = api.useQuery("get", "/api/templates", EVERY);
  return (
    <FileList
      kind="template"
      query={query}
      facts={({ tools, turns }) =>
        `${counted(tools?.length ?? 0, "tool")} · ${counted(turns ?? 0, "turn")}`
      }
    />
  );
}

export default function TemplatesPage() {
  const file = useParams()["*"];
  return file ? <Template key={file} file={file} /> : <Templates />;
}
