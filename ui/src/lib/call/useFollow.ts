import { useEffect, useRef } from "react";

const SETTLING_FRAMES = 4;

/** Scrolls a positioned list, and never the page, to keep its `aria-current` row in sight. */
export function useFollow<List extends HTMLElement>(current: unknown) {
  const ref = useRef<List>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it says when the row has changed.
  useEffect(() => {
    const list = ref.current;
    const row = list?.querySelector<HTMLElement>("[aria-current=true]");
    if (!list || !row) return;
    const top = row.offsetTop - list.scrollTop;
    if (top >= 0 && top + row.offsetHeight <= list.clientHeight) return;
    const glides =
      Math.abs(top) < 2 * list.clientHeight && !matchMedia("(prefers-reduced-motion)").matches;
    const scroll = () =>
      list.scrollTo({ top: row.offsetTop, behavior: glides ? "smooth" : "instant" });
    scroll();
    // Lazy rows take their true height only once they are near, which moves this one.
    let frames = SETTLING_FRAMES;
    let frame = requestAnimationFrame(function settle() {
      if (!glides) scroll();
      if (frames--) frame = requestAnimationFrame(settle);
    });
    return () => cancelAnimationFrame(frame);
  }, [current]);
  return ref;
}

const MANY_ROWS = 50;

/** For the list: with many rows, those out of sight are not laid out, yet can still be searched. */
export const lazyRows = (rows: number) =>
  rows > MANY_ROWS && "*:[contain-intrinsic-size:auto_7rem] *:[content-visibility:auto]";
