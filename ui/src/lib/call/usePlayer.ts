import { useSyncExternalStore } from "react";
import type { Player } from "./Player";

/** Renders again only when what is picked changes, though the player moves on every frame. */
export function usePlayer<Value>(player: Player, pick: (player: Player) => Value): Value {
  return useSyncExternalStore(player.subscribe, () => pick(player));
}
