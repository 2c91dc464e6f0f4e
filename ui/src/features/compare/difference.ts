import { NOT_MEASURED } from "@/lib/format";

export type Figure = number | null | undefined;

/** B less A, with its sign. There is none unless both were measured. */
export function difference(a: Figure, b: Figure, format: (size: number) => string): string {
  if (a == null || b == null) return NOT_MEASURED;
  const size = format(Math.abs(b - a));
  return size === format(0) ? "same" : `${b > a ? "+" : "−"}${size}`;
}
