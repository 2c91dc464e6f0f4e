import { useSyncExternalStore } from "react";

export type Theme = "system" | "light" | "dark";

const KEY = "voxarena.theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();

const chosen = () => (localStorage.getItem(KEY) ?? "system") as Theme;
const isDark = () => chosen() === "dark" || (chosen() === "system" && prefersDark.matches);

function apply() {
  document.documentElement.dataset.theme = chosen();
  changes.dispatchEvent(new Event("change"));
}

function subscribe(listener: () => void) {
  changes.addEventListener("change", listener);
  return () => changes.removeEventListener("change", listener);
}

prefersDark.addEventListener("change", apply);
apply();

export function setTheme(theme: Theme) {
  localStorage.setItem(KEY, theme);
  apply();
}

export const useTheme = () => useSyncExternalStore(subscribe, chosen);

/** For a canvas, which must be redrawn when the colours change. */
export const useIsDark = () => useSyncExternalStore(subscribe, isDark);
