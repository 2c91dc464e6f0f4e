import { cn } from "@/lib/cn";

type Props = {
  estimate: number;
  /** An end that the calls cannot bound fades out at the axis's edge. */
  low?: number | null;
  high?: number | null;
  axis: [from: number, to: number];
  /** Draws a line at zero, and shades this far to each side of it. */
  margin?: number;
  label: string;
  className?: string;
};

export function IntervalBar({ estimate, low, high, axis, margin, label, className }: Props) {
  const [from, to] = axis;
  const at = (value: number) => Math.min(100, Math.max(0, (100 * (value - from)) / (to - from)));
  const stretch = (start: number, end: number) => ({
    left: `${at(start)}%`,
    width: `${at(end) - at(start)}%`,
  });
  const arm = "absolute top-1.25 h-1.5 opacity-35";
  return (
    <div role="img" aria-label={label} className={cn("relative mx-1 h-4", className)}>
      {margin != null && (
        <span className="absolute inset-y-0 bg-hover" style={stretch(-margin, margin)} />
      )}
      <span className="absolute inset-x-0 top-[7.5px] h-px bg-line" />
      {margin != null && (
        <span className="absolute inset-y-0 w-px bg-faint" style={{ left: `${at(0)}%` }} />
      )}
      <span
        className={cn(arm, low == null ? "bg-linear-to-l from-current" : "rounded-l bg-current")}
        style={stretch(low ?? from, estimate)}
      />
      <span
        className={cn(arm, high == null ? "bg-linear-to-r from-current" : "rounded-r bg-current")}
        style={stretch(estimate, high ?? to)}
      />
      <span
        className="absolute top-1 size-2 -translate-x-1/2 rounded-full bg-current"
        style={{ left: `${at(estimate)}%` }}
      />
    </div>
  );
}
