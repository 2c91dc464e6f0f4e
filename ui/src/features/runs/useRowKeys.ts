import { useRef } from "react";
import { useHotkeys } from "react-hotkeys-hook";

const FROM_A_ROW = { enableOnFormTags: true, ignoreEventWhen: isBusyElsewhere };

function isBusyElsewhere({ target }: KeyboardEvent) {
  const fields = "input:not([type=checkbox]), select, textarea, [role=dialog], [role=radio]";
  return target instanceof Element && target.closest(fields) !== null;
}

type Actions = {
  toggle: (id: string) => void;
  remove: (focusedId: string | undefined) => void;
  compare: () => void;
  clear: () => void;
};

/** The cursor is the browser's own focus on a row's link, so Enter and screen readers just work. */
export function useRowKeys({ toggle, remove, compare, clear }: Actions) {
  const body = useRef<HTMLTableSectionElement>(null);
  const rows = () => [...(body.current?.rows ?? [])];
  const current = () => rows().find((row) => row.contains(document.activeElement));

  function step(by: number, event: KeyboardEvent) {
    event.preventDefault();
    const from = current();
    rows()[from ? from.sectionRowIndex + by : 0]?.querySelector("a")?.focus();
  }

  function toggleCurrent() {
    const id = current()?.dataset.run;
    if (id) toggle(id);
  }

  useHotkeys("j, down", (event) => step(1, event), FROM_A_ROW);
  useHotkeys("k, up", (event) => step(-1, event), FROM_A_ROW);
  useHotkeys("x", toggleCurrent, FROM_A_ROW);
  useHotkeys("delete, backspace", () => remove(current()?.dataset.run), FROM_A_ROW);
  useHotkeys("shift+c", compare, FROM_A_ROW);
  useHotkeys("escape", clear, FROM_A_ROW);
  return body;
}
