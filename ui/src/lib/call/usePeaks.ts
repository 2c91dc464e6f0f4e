import { api, type Schemas } from "@/api/client";
import type { Run, Side } from "./run";

/** `loud` is how high the voice's louder syllables reach, out of 255. */
export type Lane = { peaks: Uint8Array; loud: number };
export type Peaks = Record<Side, Lane> & { stepMs: number };

const NOISE = 2;
// Anything quieter is drawn and played quietly, so that hiss does not pass for speech.
const QUIETEST_VOICE = 24;
const COMFORTABLE = 150;

function laneOf(encoded: string): Lane {
  const text = atob(encoded);
  const peaks = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const heard = peaks.filter((peak) => peak > NOISE).sort();
  return { peaks, loud: Math.max(QUIETEST_VOICE, heard[Math.floor(heard.length * 0.98)] ?? 0) };
}

const decode = (body: Schemas["Peaks"]): Peaks => ({
  stepMs: body.step_ms,
  caller: laneOf(body.caller),
  agent: laneOf(body.agent),
});

/** The gains that bring both voices to one loudness. */
export const levelsOf = ({ caller, agent }: Peaks) => ({
  caller: COMFORTABLE / caller.loud,
  agent: COMFORTABLE / agent.loud,
});

export function usePeaks(run: Run) {
  return api.useQuery(
    "get",
    "/api/runs/{run_id}/peaks",
    { params: { path: { run_id: run.run_id } } },
    { select: decode, staleTime: Number.POSITIVE_INFINITY, structuralSharing: false },
  );
}
