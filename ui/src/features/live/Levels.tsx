import { VOICE } from "@/components/call/Lanes";
import { SIDES, type Side } from "@/lib/call/run";
import { cn } from "@/lib/cn";
import { LEVELS_WINDOW_MS } from "./callState";
import type { Level } from "./messages";

const FLOOR_DB = -60;

/** In decibels, as on any meter: on a linear scale, speech would hardly show. */
const heightOf = (rms: number) => Math.max(0.04, 1 - (20 * Math.log10(rms)) / FLOOR_DB);

function bars(levels: Level[], side: Side): string {
  const startMs = (levels.at(-1)?.t_ms ?? 0) - LEVELS_WINDOW_MS;
  const bar = ({ t_ms, [side]: rms }: Level) => {
    const height = heightOf(rms).toFixed(2);
    return `M${Math.round(t_ms - startMs)} -${height}V${height}`;
  };
  return levels.map(bar).join("");
}

export function Levels({ levels }: { levels: Level[] }) {
  return (
    <div className="flex flex-col gap-1">
      {SIDES.map((side) => (
        <div key={side} className={cn("flex items-center gap-2", VOICE[side])}>
          <span className="w-10 shrink-0 font-medium text-xs capitalize">{side}</span>
          <svg
            role="img"
            aria-label={`The ${side}’s level over the last few seconds`}
            viewBox={`0 -1 ${LEVELS_WINDOW_MS + 20} 2`}
            preserveAspectRatio="none"
            className="h-7 min-w-0 flex-1 rounded bg-canvas"
          >
            <path d={bars(levels, side)} stroke="currentColor" strokeWidth={24} />
          </svg>
        </div>
      ))}
    </div>
  );
}
