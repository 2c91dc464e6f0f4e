import type { ReactNode } from "react";

type Props = { title: string; hint?: string; actions?: ReactNode; children: ReactNode };

export function Section({ title, hint, actions, children }: Props) {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-3 border-t pt-3">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <h3 className="font-medium">{title}</h3>
        <p className="text-faint text-xs">{hint}</p>
        <div className="ml-auto">{actions}</div>
      </div>
      {children}
    </section>
  );
}
