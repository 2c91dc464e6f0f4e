import { useState } from "react";

const MOST_STEPS = 200;
// Keystrokes in one field that are closer together than this are undone as one.
const PAUSE_MS = 800;

type History = { past: unknown[]; now: unknown; future: unknown[]; field?: string; at?: number };

export function useHistory(initial: unknown) {
  const [history, setHistory] = useState<History>({ past: [], now: initial, future: [] });

  function update(change: (data: unknown) => unknown, field?: string) {
    const at = Date.now();
    setHistory((old) => {
      const goesOn = field !== undefined && field === old.field && at - (old.at ?? 0) < PAUSE_MS;
      const past = goesOn ? old.past : [...old.past.slice(-MOST_STEPS), old.now];
      return { past, now: change(old.now), future: [], field, at };
    });
  }

  const undo = () =>
    setHistory((old) =>
      old.past.length
        ? { past: old.past.slice(0, -1), now: old.past.at(-1), future: [old.now, ...old.future] }
        : old,
    );
  const redo = () =>
    setHistory((old) =>
      old.future.length
        ? { past: [...old.past, old.now], now: old.future[0], future: old.future.slice(1) }
        : old,
    );

  return {
    data: history.now,
    update,
    undo: history.past.length ? undo : undefined,
    redo: history.future.length ? redo : undefined,
  };
}
