import type { Schemas } from "@/api/client";

export type Status = Schemas["LiveStatus"];
export type Level = Schemas["Level"];
export type Logged = Schemas["LiveEvent"];
export type CallEvent = Logged["event"];
export type Message = Status | Logged | Schemas["LiveLevels"] | Schemas["LiveTurn"];
