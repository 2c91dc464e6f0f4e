import { isObject, objectOf, type Values } from "@/components/schema/shape";
import { asList, textOf } from "../draft/data";

export type ToolChoice = { name: string; parameters?: unknown };

const folded = (word: unknown) => textOf(word).trim().toLowerCase().replace(/[- ]/g, "_");

/** `behavior: barge_in` is short for `behavior: {type: barge_in}`. */
export const behaviorOf = (behavior: unknown): Values =>
  isObject(behavior) ? behavior : behavior ? { type: behavior } : {};

export const typeOf = (behavior: unknown) => folded(behaviorOf(behavior).type) || "sequential";

export const allowsAnyCall = (expect: unknown) =>
  !isObject(expect) || folded(expect.tools) === "any";

/** The calls under `tools`, where a bare name will do, or the one under `tool`. */
export function callsOf(expect: unknown): Values[] {
  const { tool, args, tools } = objectOf(expect);
  if (allowsAnyCall(expect)) return [];
  if (tool) return [{ tool, ...(args ? { args } : {}) }];
  return asList(tools).map((call) => (isObject(call) ? call : { tool: call }));
}
