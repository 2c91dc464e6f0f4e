import type { ComponentProps } from "react";
import { cn } from "@/lib/cn";

export const TONES = {
  neutral: "bg-hover text-muted",
  accent: "bg-accent/10 text-accent",
  good: "bg-good/10 text-good",
  warn: "bg-warn/10 text-warn",
  bad: "bg-bad/10 text-bad",
};

export type Tone = keyof typeof TONES;

export function Badge({
  tone = "neutral",
  className,
  ...rest
}: ComponentProps<"span"> & { tone?: Tone }) {
  return (
    <span
      className={cn(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5",
        "font-medium text-xs",
        TONES[tone],
        className,
      )}
      {...rest}
    />
  );
}

// A completed call is not green: it says that the call was measured, not that it went well.
const STATUSES: Record<string, [Tone, string]> = {
  pending: ["neutral", "Queued"],
  running: ["accent", "Running"],
  completed: ["neutral", "Completed"],
  failed: ["bad", "Failed"],
  cancelled: ["warn", "Cancelled"],
};

export function StatusBadge({ status }: { status: string }) {
  const [tone, label] = STATUSES[status] ?? ["neutral", status];
  const pulse = status === "running" && "motion-safe:animate-pulse";
  return (
    <Badge tone={tone}>
      <span className={cn("size-1.5 rounded-full bg-current", pulse)} />
      {label}
    </Badge>
  );
}

export function Kbd({ children }: { children: string }) {
  return (
    <kbd className="inline-flex h-4.5 min-w-4.5 items-center justify-center rounded border bg-hover px-1 font-sans text-[11px] text-muted">
      {children}
    </kbd>
  );
}
