import { Pause, Play, SkipBack, SkipForward } from "lucide-react";
import type { Player } from "@/lib/call/Player";
import { useKey } from "@/lib/call/useKey";
import { usePlayer } from "@/lib/call/usePlayer";
import { Button, IconButton } from "../Button";

type Props = { player: Player; onStep: (by: 1 | -1) => void; onReplay: () => void };

const RATES = [1, 1.5, 2, 0.75];
const SKIP_MS = 2000;

export const PLAYBACK_KEYS: [string[], string][] = [
  [["Space"], "Play or pause"],
  [["J", "K"], "Next or previous turn"],
  [["P"], "Play this turn alone"],
  [["F"], "Play the next failure"],
  [["←", "→"], "Back or on by 2 s"],
  [["+", "−", "0"], "Zoom in, out, or to the whole call"],
];

export function Transport({ player, onStep, onReplay }: Props) {
  const playing = usePlayer(player, (now) => now.playing);
  const rate = usePlayer(player, (now) => now.rate);
  useKey("space", () => player.toggle());
  useKey("j", () => onStep(1));
  useKey("k", () => onStep(-1));
  useKey("p", onReplay);
  useKey("left", () => player.seek(player.position - SKIP_MS));
  useKey("right", () => player.seek(player.position + SKIP_MS));

  return (
    <div className="flex items-center gap-0.5">
      <IconButton icon={SkipBack} label="Previous turn (K)" onClick={() => onStep(-1)} />
      <Button
        variant="primary"
        icon={playing ? Pause : Play}
        aria-label={playing ? "Pause" : "Play"}
        className="size-8 rounded-full px-0 *:fill-current"
        onClick={() => player.toggle()}
      />
      <IconButton icon={SkipForward} label="Next turn (J)" onClick={() => onStep(1)} />
      <Button
        variant="ghost"
        size="sm"
        aria-label={`Speed: ${rate}×`}
        className="min-w-8 px-1 tabular-nums"
        onClick={() => player.setRate(RATES[(RATES.indexOf(rate) + 1) % RATES.length] ?? 1)}
      >
        {rate}×
      </Button>
    </div>
  );
}
