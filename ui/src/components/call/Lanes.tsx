import type { PointerEvent } from "react";
import { fineClock } from "@/lib/call/moments";
import type { Player } from "@/lib/call/Player";
import { SIDES } from "@/lib/call/run";
import type { Peaks } from "@/lib/call/usePeaks";
import { usePlayer } from "@/lib/call/usePlayer";
import type { View } from "@/lib/call/useView";
import { cn } from "@/lib/cn";
import { Skeleton } from "../States";
import { Ruler } from "./Ruler";
import { Waveform } from "./Waveform";

export const VOICE = { caller: "text-caller", agent: "text-agent" };

type Props = {
  player: Player;
  peaks: Peaks | undefined;
  duration: number;
  view: View;
  width: number;
  onSeek: (at: number) => void;
};

/** The ruler and both waveforms: a surface to click or drag along. */
export function Lanes({ player, peaks, duration, view, width, onSeek }: Props) {
  const second = usePlayer(player, (now) => Math.floor(now.position / 1000));
  const muted = usePlayer(player, (now) => now.muted);

  function scrub(event: PointerEvent<HTMLElement>) {
    const surface = event.currentTarget;
    if (event.type === "pointerdown" && !event.button) surface.setPointerCapture(event.pointerId);
    if (!surface.hasPointerCapture(event.pointerId)) return;
    const share = (event.clientX - surface.getBoundingClientRect().left) / width;
    onSeek(view.from + Math.max(0, Math.min(1, share)) * view.span);
  }

  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label="Position in the call"
      aria-valuemin={0}
      aria-valuemax={Math.ceil(duration / 1000)}
      aria-valuenow={second}
      aria-valuetext={fineClock(second * 1000)}
      onPointerDown={scrub}
      onPointerMove={scrub}
      className="cursor-text touch-pan-y pb-6 focus-visible:-outline-offset-2"
    >
      <Ruler view={view} width={width} />
      <div className="mt-6 flex flex-col gap-4">
        {SIDES.map((side) =>
          peaks ? (
            <Waveform
              key={side}
              lane={peaks[side]}
              stepMs={peaks.stepMs}
              view={view}
              width={width}
              className={cn("h-(--lane)", VOICE[side], muted === side && "opacity-25")}
            />
          ) : (
            <Skeleton key={side} className="h-(--lane)" />
          ),
        )}
      </div>
    </div>
  );
}
