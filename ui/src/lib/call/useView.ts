import { useEffect, useMemo, useState } from "react";
import type { Player } from "./Player";

/** The part of a call that the timeline shows. */
export type View = { from: number; span: number };

const SHORTEST_MS = 1500;
/** The widest that still leaves room for each turn's figures. */
const OPENING_MS_PER_PX = 110;
const MARGIN = 0.1;

export function useView(player: Player, duration: number, width: number) {
  const [chosen, setChosen] = useState<{ from: number; span?: number }>({ from: 0 });

  const controls = useMemo(() => {
    function settle(wanted: typeof chosen): View {
      const asked = wanted.span ?? Math.max(width, 200) * OPENING_MS_PER_PX;
      const span = Math.min(duration, Math.max(SHORTEST_MS, asked));
      return { span, from: Math.max(0, Math.min(wanted.from, duration - span)) };
    }
    const move = (to: (view: View) => number) =>
      setChosen((old) => {
        const view = settle(old);
        return to(view) === view.from ? old : { ...old, from: to(view) };
      });
    /** `pivot` is the share of the width that stays put: the playhead's, unless given. */
    const zoom = (factor: number, pivot?: number) =>
      setChosen((old) => {
        const view = settle(old);
        const playhead = (player.position - view.from) / view.span;
        const share = pivot ?? (playhead >= 0 && playhead <= 1 ? playhead : 0.5);
        const { span } = settle({ from: 0, span: view.span / factor });
        return { span, from: view.from + share * (view.span - span) };
      });
    return { settle, move, zoom, fit: () => setChosen({ from: 0, span: duration }) };
  }, [player, duration, width]);

  useEffect(() => {
    let [jumps, before] = [-1, player.position];
    function follow() {
      const [at, was, jumped] = [player.position, before, player.jumps !== jumps];
      [jumps, before] = [player.jumps, at];
      controls.move(({ from, span }) => {
        const shows = (time: number) => time >= from && time <= from + span;
        // A view that was dragged away from the playhead is left where it is.
        return !shows(at) && (jumped || shows(was)) ? at - span * MARGIN : from;
      });
    }
    follow();
    return player.subscribe(follow);
  }, [player, controls]);

  const view = useMemo(() => controls.settle(chosen), [controls, chosen]);
  return [view, controls] as const;
}

export type ViewControls = ReturnType<typeof useView>[1];

export const placeOf = (view: View, at: number) => `${((at - view.from) / view.span) * 100}%`;

export const boxOf = (view: View, from: number, to: number) => ({
  left: placeOf(view, from),
  width: `${((to - from) / view.span) * 100}%`,
});
