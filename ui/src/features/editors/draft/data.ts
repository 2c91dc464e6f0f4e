import { isObject, objectOf, own } from "@/components/schema/shape";

/** Keys and indexes from a document's root. */
export type Place = (string | number)[];

export function valueAt(data: unknown, place: Place): unknown {
  return place.reduce((value: unknown, step) => {
    if (typeof step === "string") return own(objectOf(value), step);
    return Array.isArray(value) ? value[step] : step === 0 ? value : undefined;
  }, data);
}

/** A copy with that one value changed, or removed if it is undefined. All else is kept. */
export function withValue(data: unknown, [step, ...rest]: Place, value: unknown): unknown {
  if (step === undefined) return value;
  const inner = withValue(valueAt(data, [step]), rest, value);
  if (typeof step === "number") {
    if (!Array.isArray(data) && step === 0 && data != null) return inner;
    return inner === undefined
      ? asList(data).toSpliced(step, 1)
      : asList(data).toSpliced(step, 1, inner);
  }
  const entries = Object.entries({ ...objectOf(data), [step]: inner });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}

/** In a file, a lone value is a list of one. */
export const asList = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value == null || value === "" ? [] : [value];

export const textOf = (value: unknown): string =>
  value == null ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);

export function orAbsent<Value>(value: Value): Value | undefined {
  const isBare = typeof value === "object" && value !== null && !Object.keys(value).length;
  return isBare || value === "" ? undefined : value;
}

export const startsWith = (place: Place, prefix: Place) =>
  prefix.every((step, index) => step === place[index]);

/** Equal as JSON, in any order of keys. */
export function isSame(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((each, at) => isSame(each, right[at]));
  }
  if (!isObject(left) || !isObject(right)) return false;
  const keys = Object.keys(left);
  return (
    keys.length === Object.keys(right).length &&
    keys.every((key) => isSame(left[key], own(right, key)))
  );
}

export function unused(name: (count: number) => string, taken: string[], from = 1): string {
  const folded = new Set(taken.map((each) => each.toLowerCase()));
  let count = from;
  while (folded.has(name(count).toLowerCase())) count += 1;
  return name(count);
}

export function renamed(value: unknown, from: string, to: string) {
  const entries = Object.entries(objectOf(value));
  return Object.fromEntries(entries.map(([key, each]) => [key === from ? to : key, each]));
}
