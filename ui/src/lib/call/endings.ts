import type { Schemas } from "@/api/client";

export function departureText({ how, to }: { how?: string; to?: string | null }) {
  if (how !== "transfer") return "The agent hung up";
  return to ? `The agent transferred the call to ${to}` : "The agent transferred the call";
}

export const CALLER_ENDINGS: Record<NonNullable<Schemas["SimulatedCalling"]["ending"]>, string> = {
  done: "The caller was done, and hung up",
  max_turns: "The caller hung up at its limit of turns",
  max_s: "The caller hung up at its time limit",
  no_reply: "The caller got no reply, and hung up",
};
