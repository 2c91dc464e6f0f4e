import { FilePlus2 } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { toast } from "sonner";
import { api, invalidate, messageOf } from "@/api/client";
import type { Run, Turn } from "@/lib/call/run";
import { plural } from "@/lib/format";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Field, Select } from "./Form";
import { Callout } from "./States";

const hasRealVoice = ({ spec }: Run) =>
  spec.imported != null ||
  Object.values(spec.clips).some((clip) => clip.kind === "recording" && !clip.synthetic);

const wasTaken = (turn: Turn) => turn.status !== "not_taken";

export function MakeScript({ run }: { run: Run }) {
  const navigate = useNavigate();
  const [open, setOpen] = useState(false);
  const [first, setFirst] = useState(Math.max(0, run.turns.findIndex(wasTaken)));
  const [last, setLast] = useState(run.turns.findLastIndex(wasTaken));
  const make = api.useMutation("post", "/api/runs/{run_id}/script", {
    onError() {},
    onSuccess({ file, turns, warnings }) {
      toast(`Made a script of ${plural(turns, "turn")}`);
      for (const warning of warnings) toast.warning(warning);
      invalidate("/api/scripts");
      navigate(`/scripts/${file.split("/").map(encodeURIComponent).join("/")}`);
    },
  });
  if (!run.audio_path || run.turns.length === 0) return null;

  const simulated = run.spec.script.personas.length > 0;
  const chosen = run.turns.slice(first, last + 1).filter(wasTaken);
  const hasWords = chosen.every(
    (turn) => turn.text_input || (turn.status === "no_reply_needed" && !turn.category),
  );
  const submit = (audio: boolean) =>
    make.mutate({
      params: { path: { run_id: run.run_id } },
      body: { audio, first: chosen[0]?.utterance_id, last: chosen.at(-1)?.utterance_id },
    });
  const options = (allowed: (index: number) => boolean) =>
    run.turns.map((turn, index) => (
      <option key={turn.utterance_id} value={index} disabled={!allowed(index) || !wasTaken(turn)}>
        {[turn.utterance_id, turn.text_input?.slice(0, 50)].filter(Boolean).join(" · ")}
      </option>
    ));

  return (
    <>
      <Button size="sm" icon={FilePlus2} onClick={() => setOpen(true)}>
        {simulated ? "Save as a script" : "Make a script"}
      </Button>
      <Dialog
        open={open}
        onClose={() => setOpen(false)}
        title="Make a script from this call"
        description={
          simulated
            ? "It says what this caller improvised, in the same voice, with no text model."
            : "It says what this caller said, and cuts in where they did, to any agent."
        }
      >
        <div className="flex flex-col gap-4">
          <div className="grid gap-3 sm:grid-cols-2">
            <Field label="From">
              <Select value={first} onChange={(event) => setFirst(Number(event.target.value))}>
                {options((index) => index <= last)}
              </Select>
            </Field>
            <Field label="To">
              <Select value={last} onChange={(event) => setLast(Number(event.target.value))}>
                {options((index) => index >= first)}
              </Select>
            </Field>
          </div>
          {hasRealVoice(run) && (
            <Callout tone="warn">
              The script will hold a real caller's voice and words. Anyone who has it can listen,
              and every run of it sends the audio to the agent's provider.{" "}
              {hasWords
                ? "Without the audio, a synthetic voice reads the words."
                : "Some turns have no transcript, so the audio cannot be left out."}
            </Callout>
          )}
          {make.error && <Callout tone="bad">{messageOf(make.error)}</Callout>}
          <div className="flex flex-wrap justify-end gap-2">
            <Button variant="ghost" onClick={() => setOpen(false)}>
              Cancel
            </Button>
            <Button disabled={!hasWords || make.isPending} onClick={() => submit(false)}>
              Leave the audio out
            </Button>
            <Button variant="primary" busy={make.isPending} onClick={() => submit(true)}>
              Keep the audio
            </Button>
          </div>
        </div>
      </Dialog>
    </>
  );
}
