import { CircleAlert, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { messageOf } from "@/api/client";
import { cn } from "@/lib/cn";
import { TONES } from "./Badge";
import { Button } from "./Button";

type EmptyProps = { icon: LucideIcon; title: string; children?: ReactNode; action?: ReactNode };

export function Empty({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-16 text-center">
      <span className="mb-4 rounded-lg border bg-canvas p-2.5">
        <Icon className="size-5 text-muted" />
      </span>
      <h2 className="font-semibold text-[15px]">{title}</h2>
      <div className="wrap-anywhere mt-1 text-muted">{children}</div>
      {action && <div className="mt-5 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function Failure({ error, retry }: { error: unknown; retry?: () => void }) {
  return (
    <div role="alert">
      <Empty
        icon={CircleAlert}
        title="This could not be loaded"
        action={retry && <Button onClick={() => retry()}>Try again</Button>}
      >
        {messageOf(error)}
      </Empty>
    </div>
  );
}

export function Skeleton({ className }: { className?: string }) {
  return <div className={cn("h-10 rounded-md bg-hover motion-safe:animate-pulse", className)} />;
}

export function Loading() {
  return (
    <div role="status" aria-label="Loading" className="flex flex-col gap-3">
      <Skeleton className="w-1/3" />
      <Skeleton className="h-40" />
      <Skeleton className="h-24" />
    </div>
  );
}

type LoadedProps<Data> = {
  query: { data: Data | undefined; error: unknown; refetch: () => unknown };
  placeholder?: ReactNode;
  children: (data: Data) => ReactNode;
};

export function Loaded<Data>({ query, placeholder = <Loading />, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failure error={query.error} retry={query.refetch} /> : placeholder;
}

const ICONS = { neutral: Info, warn: TriangleAlert, bad: CircleAlert };

type CalloutProps = { tone?: keyof typeof ICONS; action?: ReactNode; children: ReactNode };

export function Callout({ tone = "neutral", action, children }: CalloutProps) {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : "note"}
      className={cn("flex items-start gap-2 rounded-md px-3 py-2", TONES[tone])}
    >
      <Icon className="mt-0.75 size-3.5 shrink-0" />
      <div className="wrap-anywhere min-w-0 flex-1 text-ink">{children}</div>
      {action && <div className="-my-1 flex gap-2">{action}</div>}
    </div>
  );
}
