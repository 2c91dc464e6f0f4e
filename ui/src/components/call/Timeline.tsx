import { Maximize2, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { messageOf } from "@/api/client";
import { overlapsOf, turnAt } from "@/lib/call/moments";
import type { Player } from "@/lib/call/Player";
import { type Run, runPath } from "@/lib/call/run";
import { useKey } from "@/lib/call/useKey";
import { levelsOf, usePeaks } from "@/lib/call/usePeaks";
import { usePlayer } from "@/lib/call/usePlayer";
import { boxOf, useView } from "@/lib/call/useView";
import { useWidth } from "@/lib/call/useWidth";
import { cn } from "@/lib/cn";
import { IconButton } from "../Button";
import { Callout } from "../States";
import { LaneNames } from "./LaneNames";
import { Lanes } from "./Lanes";
import { Minimap } from "./Minimap";
import { Playhead } from "./Playhead";
import { ToolMarks } from "./ToolMarks";
import { type MarkActions, TurnMarks } from "./TurnMarks";

type Props = MarkActions & {
  run: Run;
  player: Player;
  label: string;
  toolbar: ReactNode;
  /** Lower lanes, and a minimap only when zoomed in. */
  compact?: boolean;
  /** A length to draw other than the call's own, so that two timelines share a scale. */
  extent?: number;
  className?: string;
  onSeek: (at: number) => void;
};

const ZOOM = 2;
/** From further out, overlaps would hide the waveforms. */
const OVERLAPS_MS_PER_PX = 500;

export function Timeline(props: Props) {
  const { run, player, label, toolbar, compact, className, onSeek, onTurn, onFailure } = props;
  const duration = props.extent ?? run.duration_ms ?? 1;
  const { data: peaks, error } = usePeaks(run);
  const [track, width] = useWidth();
  const [view, { move, zoom, fit }] = useView(player, duration, width);
  const current = usePlayer(player, (now) => turnAt(run, now.anchor));
  const overlaps = useMemo(() => overlapsOf(run), [run]);
  const shows = (from: number, to: number) => to >= view.from && from <= view.from + view.span;

  useKey("equal,shift+equal,add", () => zoom(ZOOM));
  useKey("minus,subtract", () => zoom(1 / ZOOM));
  useKey("0", fit);
  useEffect(() => peaks && player.setLevels(levelsOf(peaks)), [player, peaks]);
  useEffect(() => {
    const element = track.current;
    if (!element) return;
    function steer(event: WheelEvent) {
      const { deltaX, deltaY, clientX } = event;
      const pivot = (clientX - (element?.getBoundingClientRect().left ?? 0)) / width;
      if (event.ctrlKey || event.metaKey)
        zoom(2 ** Math.max(-1, Math.min(1, -deltaY / 100)), pivot);
      else if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) {
        move(({ from, span }) => from + ((deltaX || deltaY) / width) * span);
      } else return;
      event.preventDefault();
    }
    // React's own wheel listeners are passive, and could not keep the page from zooming.
    element.addEventListener("wheel", steer, { passive: false });
    return () => element.removeEventListener("wheel", steer);
  }, [track, width, zoom, move]);

  const fitted = view.span >= duration;
  return (
    <section
      aria-label={label}
      className={cn(
        "rounded-lg border bg-surface",
        compact ? "[--lane:1.75rem]" : "[--lane:3.25rem]",
        className,
      )}
    >
      {/* biome-ignore lint/a11y/useMediaCaption: the transcript is on the page. */}
      <audio ref={player.attach} src={`/api${runPath(run)}/audio`} preload="metadata" />
      <div className="flex min-h-11 flex-wrap items-center gap-1 border-b px-2 py-1.5">
        {toolbar}
        <div className="ml-auto flex">
          <IconButton
            icon={ZoomOut}
            label="Zoom out (−)"
            disabled={fitted}
            onClick={() => zoom(1 / ZOOM)}
          />
          <IconButton icon={ZoomIn} label="Zoom in (+)" onClick={() => zoom(ZOOM)} />
          <IconButton icon={Maximize2} label="Whole call (0)" disabled={fitted} onClick={fit} />
        </div>
      </div>
      {error && <Callout tone="bad">{messageOf(error)}</Callout>}
      <div className={cn("flex select-none gap-1 pt-1 pr-3 pb-2 pl-2", error && "hidden")}>
        <LaneNames player={player} />
        <div ref={track} className="flex min-w-0 flex-1 flex-col gap-1">
          <div className="relative overflow-clip">
            <Lanes {...{ player, peaks, duration, view, width, onSeek }} />
            <div aria-hidden className="pointer-events-none absolute inset-0">
              {overlaps
                .filter(({ from, to }) => shows(from, to) && view.span / width < OVERLAPS_MS_PER_PX)
                .map(({ from, to }) => (
                  <span
                    key={`${from}-${to}`}
                    data-mark="overlap"
                    className="absolute top-11 bottom-6 min-w-0.5 border-series-2 border-l bg-series-2/25"
                    style={boxOf(view, from, to)}
                  />
                ))}
              {run.turns
                .filter((turn) => shows(turn.start_ms ?? 0, turn.end_ms ?? 0))
                .map((turn) => (
                  <TurnMarks
                    key={turn.utterance_id}
                    current={turn === current}
                    {...{ turn, view, width, onTurn, onFailure }}
                  />
                ))}
              <ToolMarks run={run} view={view} width={width} />
              <Playhead player={player} view={view} />
            </div>
          </div>
          {!(compact && fitted) && (
            <Minimap {...{ run, peaks, player, duration, view, width, move }} />
          )}
        </div>
      </div>
    </section>
  );
}
