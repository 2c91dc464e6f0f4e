import { useState } from "react";
import { Navigate } from "react-router";
import { api, invalidate, messageOf } from "@/api/client";
import { Checkbox } from "@/components/Form";
import { Card, Page } from "@/components/Page";
import { Segmented } from "@/components/Segmented";
import { Callout } from "@/components/States";
import { useUrlState } from "@/lib/useUrlState";
import { DropZone } from "./DropZone";
import { FileRow } from "./FileRow";
import type { Analysis } from "./send";
import { useUploads } from "./useUploads";

const POLL_MS = 400;

const SIDES = [
  { value: "left", label: "Left" },
  { value: "right", label: "Right" },
];

const STAGES: Record<Analysis["stage"], string> = {
  queued: "Queued",
  waiting: "Waiting for a call to end, so that its timings stay true",
  decoding: "Decoding",
  timing: "Finding the speech",
  downloading: "Downloading the speech model",
  transcribing: "Transcribing",
  scoring: "Scoring",
  done: "Stored as a run",
};
const MEASURED = ["decoding", "timing", "transcribing"];

export default function AnalyzePage() {
  const [view, update] = useUrlState({ caller: "left", transcribe: "yes" });
  const caller = view.caller === "right" ? "right" : "left";
  const transcribe = view.transcribe !== "no";
  const { uploads, start, remove } = useUploads();
  const [awaited, setAwaited] = useState<string>();
  const { data: analyses = [], error } = api.useQuery("get", "/api/analyses", undefined, {
    refetchInterval: ({ state }) => state.data?.some((each) => each.stage !== "done") && POLL_MS,
  });
  const drop = api.useMutation("delete", "/api/analyses/{analysis_id}", {
    onSettled: () => invalidate("/api/analyses"),
  });

  async function analyse(files: File[]) {
    setAwaited(undefined);
    const [taken] = await start(files, { caller, transcribe });
    if (files.length === 1) setAwaited(taken?.id);
  }

  const landing = analyses.find((each) => each.id === awaited)?.run_id;
  if (landing && uploads.length === 0) return <Navigate to={`/runs/${landing}`} />;

  return (
    <Page title="Analyze" className="max-w-3xl">
      <p className="text-muted">
        Time a real call as VoxArena times its own: turns, waits, overlaps and transcripts. Its run
        can then become a script, in the caller's own voice.
      </p>
      <div className="flex flex-wrap items-center gap-x-6 gap-y-2">
        <div className="flex items-center gap-2">
          Caller's channel
          <Segmented
            label="Caller's channel"
            value={caller as string}
            options={SIDES}
            onChange={(caller) => update({ caller })}
          />
        </div>
        <Checkbox
          checked={transcribe}
          onChange={({ target }) => update({ transcribe: target.checked ? "yes" : "no" })}
        >
          Transcribe <span className="text-faint">English, on the server</span>
        </Checkbox>
      </div>
      <DropZone onFiles={analyse} />
      {error && <Callout tone="bad">{messageOf(error)}</Callout>}
      {uploads.length + analyses.length > 0 && (
        <Card flush title="Recordings">
          <ul className="divide-y">
            {uploads.map((upload) => (
              <FileRow
                key={upload.key}
                file={upload.file}
                doing="Uploading"
                progress={upload.progress}
                error={upload.error}
                onRemove={() => remove(upload)}
              />
            ))}
            {analyses.map(({ id, file, stage, progress, run_id, error }) => (
              <FileRow
                key={id}
                file={file}
                doing={STAGES[stage]}
                progress={MEASURED.includes(stage) ? progress : undefined}
                runId={run_id}
                error={error}
                onRemove={() => drop.mutate({ params: { path: { analysis_id: id } } })}
              />
            ))}
          </ul>
        </Card>
      )}
    </Page>
  );
}
