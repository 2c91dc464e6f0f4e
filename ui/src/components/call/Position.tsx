import { fineClock } from "@/lib/call/moments";
import type { Player } from "@/lib/call/Player";
import { usePlayer } from "@/lib/call/usePlayer";
import { clock } from "@/lib/format";

type Props = { player: Player; duration: number | null | undefined };

export function Position({ player, duration }: Props) {
  const position = usePlayer(player, (now) => fineClock(now.position));
  return (
    <span className="whitespace-nowrap px-1.5 text-xs tabular-nums">
      {position} <span className="text-faint">/ {clock(duration)}</span>
    </span>
  );
}
