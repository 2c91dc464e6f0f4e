import type { Schemas } from "@/api/client";
import { plural } from "./format";

export const scriptSize = ({ turns, simulated_calls: calls }: Schemas["ScriptEntry"]) =>
  calls.length ? plural(calls.length, "simulated call") : plural(turns ?? 0, "turn");
