import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { cn } from "@/lib/cn";

type PageProps = {
  title: string;
  parent?: { to: string; label: string };
  /** Beside the title. */
  badges?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
};

export function Page({ title, parent, badges, actions, className, children }: PageProps) {
  return (
    <>
      <title>{`${title} · VoxArena`}</title>
      <header className="sticky top-0 z-20 flex min-h-12 flex-wrap items-center gap-x-2 gap-y-1.5 border-b bg-surface px-4 py-1.5 md:px-6">
        {parent && (
          <>
            <Link to={parent.to} className="text-muted hover:text-ink">
              {parent.label}
            </Link>
            <ChevronRight className="size-3.5 text-faint" />
          </>
        )}
        <h1 className="max-w-full truncate font-semibold">{title}</h1>
        {badges}
        <div className="ml-auto flex flex-wrap items-center gap-2">{actions}</div>
      </header>
      <div className={cn("mx-auto flex w-full max-w-7xl flex-col gap-4 p-4 md:p-6", className)}>
        {children}
      </div>
    </>
  );
}

type CardProps = {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** For a table or a list that runs to the card's edges. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
};

export function Card({ title, description, actions, flush, className, children }: CardProps) {
  return (
    <section className={cn("min-w-0 rounded-lg border bg-surface", className)}>
      {title && (
        <div className="flex min-h-10 flex-wrap items-center gap-x-2 border-b px-4 py-1.5">
          <h2 className="font-medium">{title}</h2>
          <p className="text-faint text-xs">{description}</p>
          <div className="ml-auto flex items-center gap-2">{actions}</div>
        </div>
      )}
      {flush ? children : <div className="p-4">{children}</div>}
    </section>
  );
}
