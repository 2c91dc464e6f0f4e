import { useUrlState } from "@/lib/useUrlState";
import { FIGURE_NAMES, TREND_NAMES } from "./figures";

export const RANGES = [
  { value: "1", label: "24 hours" },
  { value: "7", label: "7 days" },
  { value: "30", label: "30 days" },
  { value: "all", label: "All time" },
];

const FIRST_FIGURE = "p50_ttfa_ms";

/** The filters in the URL. A value that was mistyped there falls back to its default. */
export function useView() {
  const [typed, update] = useUrlState({
    job: "",
    days: "all",
    hide: "",
    sort: FIRST_FIGURE,
    trend: FIRST_FIGURE,
  });
  return {
    job: typed.job,
    range: RANGES.find(({ value }) => value === typed.days)?.value ?? "all",
    hidden: typed.hide.split(",").filter(Boolean),
    sort: FIGURE_NAMES.find((name) => name === typed.sort) ?? FIRST_FIGURE,
    trend: TREND_NAMES.find((name) => name === typed.trend) ?? FIRST_FIGURE,
    update,
  };
}

export type View = ReturnType<typeof useView>;
