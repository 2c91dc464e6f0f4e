import type { Turn } from "@/lib/call/run";
import { type Activity, activityAfter, IDLE } from "./activity";
import { type Exchange, exchangesAfter, shorten } from "./exchanges";
import type { Level, Logged, Message, Status } from "./messages";

export const LEVELS_WINDOW_MS = 8000;
export const MAX_LOG_LINES = 300;
const MAX_LOG_CHARS = 300;
const MAX_NOTICES = 5;

export type LogLine = { seq: number; atMs: number; type: string; fields: string };

/** All that is kept of a call. Each part has a bound, however long the call goes on. */
export type CallState = {
  status: Status | null;
  /** The last event seen. */
  seq: number;
  nowMs: number;
  activity: Activity;
  exchanges: Exchange[];
  scores: ReadonlyMap<string, Turn>;
  levels: Level[];
  log: LogLine[];
  notices: string[];
};

export const NOTHING_YET: CallState = {
  status: null,
  seq: 0,
  nowMs: 0,
  activity: IDLE,
  exchanges: [],
  scores: new Map(),
  levels: [],
  log: [],
  notices: [],
};

const TIMES = /^(span|clip|speech)$|_ms$/;
const toWholeMs = (_: string, value: unknown) =>
  typeof value === "number" ? Math.round(value) : value;

function logLine({ seq, event }: Logged): LogLine {
  const { type, t_ms, ...rest } = event;

  const fields = Object.entries(rest)
    .filter(([, value]) => value != null)
    .map(
      ([key, value]) => `${key}=${JSON.stringify(value, TIMES.test(key) ? toWholeMs : undefined)}`,
    );
  return { seq, atMs: t_ms ?? 0, type, fields: shorten(fields.join(" "), MAX_LOG_CHARS) };
}

function afterEvent(state: CallState, logged: Logged): CallState {
  const { seq, event } = logged;
  if (seq <= state.seq) return state;
  return {
    ...state,
    seq,
    nowMs: Math.max(state.nowMs, event.t_ms ?? 0),
    activity: activityAfter(state.activity, event),
    exchanges: exchangesAfter(state.exchanges, logged),
    log: [...state.log, logLine(logged)].slice(-MAX_LOG_LINES),
    notices:
      event.type === "notice"
        ? [...new Set([...state.notices, shorten(event.message)])].slice(-MAX_NOTICES)
        : state.notices,
  };
}

export function stateAfter(state: CallState, message: Message): CallState {
  switch (message.type) {
    case "status":
      return { ...state, status: message };
    case "event":
      return afterEvent(state, message);
    case "turn": {
      const turn = message.turn as Turn;
      return { ...state, scores: new Map(state.scores).set(turn.utterance_id, turn) };
    }
    case "levels": {
      const lastMs = state.levels.at(-1)?.t_ms ?? -1;
      const all = [...state.levels, ...message.levels.filter((level) => level.t_ms > lastMs)];
      const newestMs = all.at(-1)?.t_ms ?? 0;
      const levels = all.filter((level) => level.t_ms > newestMs - LEVELS_WINDOW_MS);
      return { ...state, levels, nowMs: Math.max(state.nowMs, newestMs) };
    }
    default:
      return state;
  }
}
