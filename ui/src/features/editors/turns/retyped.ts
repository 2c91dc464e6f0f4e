import { objectOf, type Values } from "@/components/schema/shape";
import { isAside } from "@/lib/call/behaviors";
import { isSame, orAbsent } from "../draft/data";
import { behaviorOf, typeOf } from "./reading";

export const comesIn = (type: string) => isAside(type) || type === "barge_in";

const without = (values: Values, keys: string[]) =>
  Object.fromEntries(
    Object.entries(values).filter(([key, value]) => !keys.includes(key) && value !== undefined),
  );

/** The turn with another behaviour, less what that one cannot have, since no field would show it. */
export function retyped(turn: Values, type: string): Values {
  const { delay_ms } = behaviorOf(turn.behavior);
  const behavior = without({ type, delay_ms }, comesIn(type) ? [] : ["delay_ms"]);
  const unfit = type === "silent" ? "max_ttfa_ms" : "speaks";
  const next: Values = { ...turn, behavior: type === "sequential" ? undefined : behavior };
  if (unfit in objectOf(turn.expect)) {
    const expect = without(objectOf(turn.expect), [unfit]);
    next.expect = isSame(expect, { tools: "any" }) ? undefined : orAbsent(expect);
  }
  const wordless = type === "cough" || type === "silent" || typeOf(turn.behavior) === "cough";
  return without(next, [
    ...(wordless ? ["text", "audio", "keys"] : []),
    ...(isAside(type) ? ["expect", "evaluations"] : []),
  ]);
}
