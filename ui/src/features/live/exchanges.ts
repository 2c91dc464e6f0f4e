import { argumentsText } from "@/lib/call/run";
import type { CallEvent, Logged } from "./messages";

// An agent may talk without end. The run's own page has all of it.
const MAX_LINES = 40;
const MAX_CHARS = 4000;

export type Line = {
  seq: number;
  side: "agent" | "tool";
  /** Of the response, or of the tool call. */
  id: string;
  text: string;
  result?: string;
};

/** One turn as it unfolds. The greeting has no `turnId`. */
export type Exchange = {
  turnId: string | null;
  callerEndMs?: number;
  /** The live impression of when the agent first spoke. The score may differ. */
  onsetMs?: number;
  heard?: string;
  /** The ids of the backchannels and coughs that sounded in it. */
  asides?: string[];
  lines: Line[];
  omitted: number;
  ending?: Extract<CallEvent, { type: "turn_ended" }>["ending"];
};

export const shorten = (text: string, limit = MAX_CHARS) =>
  text.length > limit ? `${text.slice(0, limit)}…` : text;

function changeLast(exchanges: Exchange[], change: (last: Exchange) => Partial<Exchange>) {
  const last = exchanges.at(-1) ?? { turnId: null, lines: [], omitted: 0 };
  return [...exchanges.slice(0, -1), { ...last, ...change(last) }];
}

function addLine(exchanges: Exchange[], line: Line) {
  return changeLast(exchanges, ({ lines, omitted }) =>
    lines.length < MAX_LINES ? { lines: [...lines, line] } : { omitted: omitted + 1 },
  );
}

/** Its line may be in the turn before: words and results go on arriving after a barge-in. */
function changeLine(
  exchanges: Exchange[],
  side: Line["side"],
  id: string,
  change: (line: Line) => Partial<Line>,
) {
  const matches = (line: Line) => line.side === side && line.id === id;
  const index = exchanges.findLastIndex((each) => each.lines.some(matches));
  const exchange = exchanges[index];
  if (!exchange) return undefined;
  const lines = exchange.lines.map((line) => (matches(line) ? { ...line, ...change(line) } : line));
  return exchanges.with(index, { ...exchange, lines });
}

export function exchangesAfter(exchanges: Exchange[], { seq, event }: Logged): Exchange[] {
  switch (event.type) {
    case "turn_started": {
      const callerEndMs = event.speech.at(-1)?.[1];
      return [...exchanges, { turnId: event.turn_id, callerEndMs, lines: [], omitted: 0 }];
    }
    case "aside_made":
      return changeLast(exchanges, ({ asides = [] }) => ({ asides: [...asides, event.turn_id] }));
    case "turn_ended":
      return changeLast(exchanges, () => ({ ending: event.ending }));
    case "agent_speaking":
      return changeLast(exchanges, ({ onsetMs }) => ({ onsetMs: onsetMs ?? event.onset_ms }));
    case "caller_transcript":
      return changeLast(exchanges, ({ heard }) => ({
        heard: shorten(`${heard ?? ""} ${event.text}`.trim()),
      }));
    case "agent_transcript":
      return (
        changeLine(exchanges, "agent", event.response_id, ({ text }) => ({
          text: shorten(text + event.text),
        })) ??
        addLine(exchanges, { seq, side: "agent", id: event.response_id, text: shorten(event.text) })
      );
    case "tool_called": {
      const text = shorten(`${event.name}(${event.malformed_args ?? argumentsText(event.args)})`);
      return addLine(exchanges, { seq, side: "tool", id: event.call_id, text });
    }
    case "tool_returned":
    case "tool_cancelled": {
      const result = "result" in event ? shorten(JSON.stringify(event.result)) : "cancelled";
      return changeLine(exchanges, "tool", event.call_id, () => ({ result })) ?? exchanges;
    }
    default:
      return exchanges;
  }
}
