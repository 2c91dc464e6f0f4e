import { argumentsText, type Check } from "@/lib/call/run";
import { ms, NOT_MEASURED } from "@/lib/format";

const TIMED = ["max_ttfa_ms", "yielded"];

function isCall(value: unknown): value is { name: string; args: object } {
  const { name, args } = Object(value);
  return typeof name === "string" && typeof args === "object" && args !== null;
}

function textOf(value: unknown): string {
  if (value == null) return NOT_MEASURED;
  if (typeof value === "string") return `“${value}”`;
  if (isCall(value)) return `${value.name}\n${argumentsText(value.args)}`.trim();
  if (!Array.isArray(value)) return JSON.stringify(value);
  return value.map(textOf).join(value.some(isCall) ? "\n" : ", ") || "none";
}

/** What a check expected, beside what it found. It holds only spans, so it may sit in a button. */
export function Evidence({ check }: { check: Check }) {
  const { name, expected, actual } = check;
  if (expected == null && actual == null) return null;
  const shown = (value: unknown, bound = "") =>
    TIMED.includes(name) && typeof value === "number" ? bound + ms(value) : textOf(value);
  const sides = /^(judge|evaluation)\./.test(name)
    ? { ...(expected != null && { Required: shown(expected) }), Quoted: shown(actual) }
    : { Expected: shown(expected, "within "), Actual: shown(actual) };
  return (
    <span className="@container mt-1.5 block">
      <span className="grid @xs:grid-cols-2 gap-px overflow-hidden rounded-md border bg-line text-xs">
        {Object.entries(sides).map(([side, text]) => (
          <span key={side} className="bg-surface px-2 py-1.5 only:col-span-full">
            <span className="block text-faint">{side}</span>
            <span className="wrap-anywhere whitespace-pre-wrap text-ink">{text}</span>
          </span>
        ))}
      </span>
    </span>
  );
}
