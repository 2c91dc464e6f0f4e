import { fineClock } from "@/lib/call/moments";
import { placeOf, type View } from "@/lib/call/useView";
import { clock } from "@/lib/format";

const STEPS_S = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800];
const LABEL_PX = 70;

export function Ruler({ view, width }: { view: View; width: number }) {
  const leastMs = (view.span / width) * LABEL_PX;
  const step = (STEPS_S.find((seconds) => seconds * 1000 >= leastMs) ?? 3600) * 1000;
  const first = Math.floor(view.from / step);
  const ticks = Array.from({ length: view.span / step + 2 }, (_, index) => (first + index) * step);
  return (
    <div aria-hidden className="relative h-5 text-[10px] text-faint tabular-nums">
      {ticks.map((at) => (
        <span
          key={at}
          className="absolute top-1 border-line-strong border-l pl-1 leading-3"
          style={{ left: placeOf(view, at) }}
        >
          {step < 1000 ? fineClock(at) : clock(at)}
        </span>
      ))}
    </div>
  );
}
