import { useParams } from "react-router";
import { api } from "@/api/client";
import { Select } from "@/components/Form";
import { Loading } from "@/components/States";
import { scriptSize } from "@/lib/scripts";
import { useUrlState } from "@/lib/useUrlState";
import { rowOf } from "./fields/useOpenRow";
import { EVERY, FileList } from "./files/FileList";
import { OpenFile } from "./files/OpenFile";
import { ScriptForm } from "./turns/ScriptForm";

const ROWS: Record<string, string> = { personas: "persona", scenarios: "scenario" };

function Scripts() {
  const query = api.useQuery("get", "/api/scripts", EVERY);
  return <FileList kind="script" query={query} facts={scriptSize} />;
}

function Script({ file }: { file: string }) {
  const [view, show] = useUrlState({ template: "", turn: "", persona: "", scenario: "" });
  const query = api.useQuery("get", "/api/templates", EVERY);
  const templates = query.data?.items ?? [];
  const template =
    templates.find(({ id }) => id === view.template) ?? templates.find(({ active }) => active);
  const picker = (
    <>
      <label htmlFor="tools-of" className="text-muted text-xs">
        Tools of
      </label>
      <Select
        id="tools-of"
        className="w-40"
        value={template?.id ?? ""}
        onChange={({ target }) => show({ template: target.value })}
      >
        {!template && <option value="">No template</option>}
        {templates.map(({ id, file }) => (
          <option key={file}>{id}</option>
        ))}
      </Select>
    </>
  );
  return (
    <OpenFile
      kind="script"
      file={file}
      template={template?.id}
      onShow={(place) => show({ [ROWS[String(place[0])] ?? "turn"]: rowOf(place) })}
    >
      {query.isPending ? (
        <Loading />
      ) : (
        <ScriptForm tools={template?.tools ?? []} actions={picker} />
      )}
    </OpenFile>
  );
}

export default function ScriptsPage() {
  const file = useParams()["*"];
  return file ? <Script key={file} file={file} /> : <Scripts />;
}
