import { Volume2, VolumeX } from "lucide-react";
import type { Player } from "@/lib/call/Player";
import { SIDES } from "@/lib/call/run";
import { usePlayer } from "@/lib/call/usePlayer";
import { cn } from "@/lib/cn";
import { VOICE } from "./Lanes";

export function LaneNames({ player }: { player: Player }) {
  const muted = usePlayer(player, (now) => now.muted);
  return (
    <div className="flex flex-col gap-4 pt-11">
      {SIDES.map((side) => {
        const Icon = muted === side ? VolumeX : Volume2;
        return (
          <button
            key={side}
            type="button"
            title={`Mute the ${side}`}
            aria-label={`Mute the ${side}`}
            aria-pressed={muted === side}
            onClick={() => player.mute(muted === side ? null : side)}
            className={cn(
              "flex h-(--lane) items-center gap-1.5 rounded px-1.5 font-medium text-xs hover:bg-hover",
              muted === side ? "text-faint" : VOICE[side],
            )}
          >
            <Icon className="size-3.5" />
            <span className="capitalize max-sm:hidden">{side}</span>
          </button>
        );
      })}
    </div>
  );
}
