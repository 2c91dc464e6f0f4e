import { memo, useEffect, useRef } from "react";
import type { Lane } from "@/lib/call/usePeaks";
import type { View } from "@/lib/call/useView";
import { cn } from "@/lib/cn";
import { useIsDark } from "@/lib/theme";

type Props = { lane: Lane; stepMs: number; view: View; width: number; className: string };

const BAR_PX = 2;

function draw(canvas: HTMLCanvasElement, { lane, stepMs, view, width }: Omit<Props, "className">) {
  const context = canvas.getContext("2d");
  if (!context || !width) return;
  canvas.width = width * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  context.fillStyle = getComputedStyle(canvas).color;
  const pitch = Math.round(BAR_PX * devicePixelRatio);
  const barMs = (view.span * pitch) / canvas.width;
  // Bars are counted from the call's start, so that they keep their shape while the view moves.
  for (let bar = Math.floor(view.from / barMs); bar * barMs < view.from + view.span; bar++) {
    const first = Math.floor((bar * barMs) / stepMs);
    if (first >= lane.peaks.length) break;
    let peak = lane.peaks[first] ?? 0;
    for (let step = first + 1; step < ((bar + 1) * barMs) / stepMs; step++) {
      peak = Math.max(peak, lane.peaks[step] ?? 0);
    }
    const height = Math.max(1, Math.min(1, (0.8 * peak) / lane.loud) * canvas.height);
    const x = Math.round((bar - view.from / barMs) * pitch);
    context.globalAlpha = height > 1 ? 1 : 0.35;
    context.fillRect(x, (canvas.height - height) / 2, pitch * 0.75, height);
  }
}

/** Draws only what is in view, in the text colour, so a long call costs no more than a short one. */
export const Waveform = memo(function Waveform({ lane, stepMs, view, width, className }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const dark = useIsDark();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the theme changes the colour.
  useEffect(() => {
    if (canvas.current) draw(canvas.current, { lane, stepMs, view, width });
  }, [lane, stepMs, view, width, dark]);
  return <canvas ref={canvas} className={cn("block w-full", className)} />;
});
