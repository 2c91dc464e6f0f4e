import type { Player } from "@/lib/call/Player";
import { usePlayer } from "@/lib/call/usePlayer";
import { placeOf, type View } from "@/lib/call/useView";

export function Playhead({ player, view }: { player: Player; view: View }) {
  const position = usePlayer(player, (now) => now.position);
  return (
    <span
      className="pointer-events-none absolute inset-y-0 w-px bg-ink"
      style={{ left: placeOf(view, position) }}
    />
  );
}
