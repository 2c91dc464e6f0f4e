import { useEffect, useRef } from "react";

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
    list.scrollTo({ top: row.offsetTop, behavior: glides ? "smooth" : "instant" });
  }, [current]);
  return ref;
}
