import { Link } from "react-router";
import { Select } from "@/components/Form";
import { batchName, batchPath } from "@/lib/batch";
import { dateTime } from "@/lib/format";
import { useUrlState } from "@/lib/useUrlState";
import type { Report } from "./report";

const DEFAULTS = { min_ms: "100", min_points: "5" };
const CHOICES = { min_ms: [0, 25, 50, 100, 200, 300, 500], min_points: [0, 1, 2, 5, 10, 20] };

/** The smallest change that counts. A link may hold any; one that makes no sense is the default. */
export function useMinimums() {
  const [typed, update] = useUrlState(DEFAULTS);
  function read(key: keyof typeof DEFAULTS, most: number) {
    const value = /^\d+(\.\d+)?$/.test(typed[key]) && Number(typed[key]);
    return value !== false && value <= most ? value : Number(DEFAULTS[key]);
  }
  return { min_ms: read("min_ms", 60_000), min_points: read("min_points", 100), update };
}

export function Minimums({ baseline }: Pick<Report, "baseline">) {
  const minimums = useMinimums();
  const picker = (key: keyof typeof DEFAULTS, label: string, unit: string) => (
    <Select
      aria-label={label}
      value={minimums[key]}
      onChange={({ target }) => minimums.update({ [key]: target.value })}
    >
      {[...new Set([...CHOICES[key], minimums[key]])].map((value) => (
        <option key={value} value={value}>
          {value} {unit}
        </option>
      ))}
    </Select>
  );
  const name = baseline && `${batchName(baseline)}, pinned ${dateTime(baseline.pinned_at)}`;
  return (
    <div className="flex flex-wrap items-center gap-2 text-muted text-xs">
      {baseline && (
        <p className="wrap-anywhere">
          Baseline:{" "}
          {baseline.has_runs ? (
            <Link to={batchPath(baseline.batch_id)} className="text-accent hover:underline">
              {name}
            </Link>
          ) : (
            name
          )}
        </p>
      )}
      <div className="flex flex-wrap items-center gap-2 sm:ml-auto">
        A regression is more than {picker("min_ms", "Minimum in milliseconds", "ms")} or
        {picker("min_points", "Minimum in points", "points")}
      </div>
    </div>
  );
}
