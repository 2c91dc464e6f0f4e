import { ChevronDown } from "lucide-react";
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId } from "react";
import { cn } from "@/lib/cn";

const CONTROL = cn(
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 placeholder:text-faint",
  "focus-visible:-outline-offset-1 disabled:opacity-60 aria-invalid:border-bad",
);

export function Input({ className, ...rest }: ComponentProps<"input">) {
  return <input className={cn(CONTROL, "h-8", className)} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">) {
  return (
    <textarea
      className={cn(CONTROL, "field-sizing-content min-h-8 py-1.25", className)}
      {...rest}
    />
  );
}

export function Select({ className, ...rest }: ComponentProps<"select">) {
  return (
    <span className={cn("relative block min-w-0", className)}>
      <select className={cn(CONTROL, "h-8 appearance-none truncate pr-7")} {...rest} />
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-faint" />
    </span>
  );
}

export function Checkbox({ children, className, ...rest }: ComponentProps<"input">) {
  return (
    <label className={cn("inline-flex items-center gap-2", className)}>
      <input type="checkbox" className="size-3.5 shrink-0 accent-accent-solid" {...rest} />
      {children}
    </label>
  );
}

type FieldProps = {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  className?: string;
  /** One control, which is given the label's id. */
  children: ReactElement<ComponentProps<"input">>;
};

export function Field({ label, hint, error, className, children }: FieldProps) {
  const id = useId();
  const note = error || hint;
  return (
    <div className={cn("flex min-w-0 flex-col gap-1", className)}>
      <label htmlFor={id} className="font-medium text-muted text-xs">
        {label}
      </label>
      {cloneElement(children, {
        id,
        "aria-invalid": error ? true : undefined,
        "aria-describedby": note ? `${id}-note` : undefined,
      })}
      {note && (
        <p id={`${id}-note`} className={cn("text-xs", error ? "text-bad" : "text-faint")}>
          {note}
        </p>
      )}
    </div>
  );
}
