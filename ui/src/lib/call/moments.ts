import { type Check, isFault, type Run, type Turn } from "./run";

export type Stretch = { from: number; to: number };
export type Failure = { turn: Turn; check: Check; at: number };

const BREATH_MS = 150;
const LEAD_IN_MS = 1500;
const AFTER_STOP_MS = 700;

/** A turn, from the caller's first word to the agent's last. Null if it never took place. */
export function stretchOf(run: Run, turn: Turn): Stretch | null {
  const { start_ms: from, end_ms: end } = turn;
  if (from == null || end == null) return null;
  // A turn ends only after a wait, which is worth hearing only if no reply came.
  const spokenTo = run.speech.agent.findLast(([start]) => start < end)?.[1] ?? 0;
  const to = turn.reply_start_ms == null ? end : Math.max(spokenTo, turn.caller_end_ms ?? 0);
  return { from, to: Math.min(to > from ? to + BREATH_MS : end, end) };
}

/** What to hear in order to judge a check: a little before it, and on to the turn's end. */
export function momentOf(run: Run, { turn, check, at }: Failure): Stretch {
  const whole = stretchOf(run, turn) ?? { from: at, to: at };
  const talkedOn = check.name === "yielded" ? (turn.interruption_stop_latency_ms ?? 0) : 0;
  return {
    from: Math.max(whole.from, at - LEAD_IN_MS),
    to: Math.max(whole.to, talkedOn ? at + talkedOn + AFTER_STOP_MS : at),
  };
}

export const failuresIn = (turn: Turn): Failure[] =>
  turn.checks
    .filter(isFault)
    .map((check) => ({ turn, check, at: check.at_ms ?? turn.start_ms ?? 0 }))
    .sort((one, other) => one.at - other.at);

export const turnAt = (run: Run, at: number) =>
  run.turns.findLast((turn) => turn.start_ms != null && turn.start_ms <= at);

/** Where both speak at once. Each side's spans are in order. */
export function overlapsOf({ speech }: Run): Stretch[] {
  const overlaps = [];
  let [c, a] = [0, 0];
  for (;;) {
    const [caller, agent] = [speech.caller[c], speech.agent[a]];
    if (!caller || !agent) return overlaps;
    const [from, to] = [Math.max(caller[0], agent[0]), Math.min(caller[1], agent[1])];
    if (to > from) overlaps.push({ from, to });
    if (caller[1] < agent[1]) c++;
    else a++;
  }
}

/** A position to a tenth of a second, as m:ss.t. */
export function fineClock(at: number): string {
  const tenths = Math.floor(at / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
