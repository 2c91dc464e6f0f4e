import { cn } from "@/lib/cn";

export const SLOTS = ["a", "b"] as const;
export type Slot = (typeof SLOTS)[number];
export type Pair<Value> = Record<Slot, Value>;

export const otherThan = (slot: Slot): Slot => (slot === "a" ? "b" : "a");

export function SlotMark({ slot, lit }: { slot: Slot; lit?: boolean }) {
  return (
    <span
      className={cn(
        "inline-grid size-5 shrink-0 place-items-center rounded font-semibold text-[11px]",
        lit ? "bg-accent-solid text-white" : "bg-active text-ink",
      )}
    >
      {slot.toUpperCase()}
    </span>
  );
}
