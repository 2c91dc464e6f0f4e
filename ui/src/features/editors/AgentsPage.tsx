import { useParams } from "react-router";
import { api } from "@/api/client";
import { AgentForm } from "./AgentForm";
import { EVERY, FileList } from "./files/FileList";
import { OpenFile } from "./files/OpenFile";

function Agents() {
  const query = api.useQuery("get", "/api/agents", EVERY);
  return (
    <FileList
      kind="agent"
      query={query}
      facts={({ provider, model }) => [provider, model].filter(Boolean).join(" · ")}
    />
  );
}

export default function AgentsPage() {
  const file = useParams()["*"];
  if (!file) return <Agents />;
  return (
    <OpenFile key={file} kind="agent" file={file}>
      <AgentForm />
    </OpenFile>
  );
}
