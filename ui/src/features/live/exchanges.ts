import { CALLER_ENDINGS, departureText } from "@/lib/call/endings";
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
  /** What a simulated caller said or pressed, which no script holds. */
  improvised?: string;
  callerEndMs?: number;
  /** The live impression of when the agent first spoke. The score may differ. */
  onsetMs?: number;
  heard?: string;
  /** The ids of the backchannels and coughs that sounded in it. */
  asides?: string[];
  /** The ids of the turns after it that a branch passed over. */
  passedOver?: string[];
  /** How the call was ended on purpose. */
  parting?: string;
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
      const improvised = event.keys ? `(presses ${event.keys})` : (event.text ?? undefined);
      return [
        ...exchanges,
        { turnId: event.turn_id, improvised, callerEndMs, lines: [], omitted: 0 },
      ];
    }
    case "turn_not_taken":
      return changeLast(exchanges, ({ passedOver = [] }) => ({
        passedOver: [...passedOver, event.turn_id],
      }));
    case "agent_left":
      return changeLast(exchanges, () => ({ parting: shorten(departureText(event)) }));
    case "caller_hung_up":
      return changeLast(exchanges, () => ({ parting: CALLER_ENDINGS[event.why] }));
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
