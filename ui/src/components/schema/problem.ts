import type { Shape } from "./shape";

const BOUNDS: [keyword: string, words: string, holds: (value: number, bound: number) => boolean][] =
  [
    ["minimum", "at least", (value, bound) => value >= bound],
    ["exclusiveMinimum", "above", (value, bound) => value > bound],
    ["maximum", "at most", (value, bound) => value <= bound],
    ["exclusiveMaximum", "below", (value, bound) => value < bound],
  ];

function boundsOf({ keywords }: Shape) {
  return BOUNDS.flatMap(([keyword, words, holds]) => {
    const bound = keywords[keyword];
    return typeof bound === "number" ? [{ bound, words: `${words} ${bound}`, holds }] : [];
  });
}

export function rangeOf(shape: Shape): string {
  const { minimum, maximum } = shape.keywords;
  if (typeof minimum === "number" && typeof maximum === "number") {
    return `from ${minimum} to ${maximum}`;
  }
  return boundsOf(shape)
    .map(({ words }) => words)
    .join(" and ");
}

/** An early word on a value. The server has the last, and checks patterns too. */
export function problemWith(value: unknown, shape: Shape): string | undefined {
  if (value == null) return undefined;
  const { minLength, maxLength } = shape.keywords;
  if (shape.kind === "number") {
    if (typeof value !== "number") return "Must be a number.";
    if (shape.integer && !Number.isInteger(value)) return "Must be a whole number.";
    if (boundsOf(shape).some(({ bound, holds }) => !holds(value, bound))) {
      return `Must be ${rangeOf(shape)}.`;
    }
  }
  if (shape.kind === "text" && typeof value === "string") {
    const length = [...value].length;
    if (length < Number(minLength)) return `Must have at least ${minLength} characters.`;
    if (length > Number(maxLength)) return `Must have at most ${maxLength} characters.`;
  }
  return undefined;
}
