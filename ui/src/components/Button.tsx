import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Link } from "react-router";
import { cn } from "@/lib/cn";
import { Tip } from "./Tip";

const VARIANTS = {
  primary: "bg-accent-solid text-white hover:brightness-110",
  secondary: "border border-line-strong bg-raised hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink",
  danger: "border border-bad/40 bg-bad/10 text-bad hover:bg-bad/20",
};

type Look = { variant?: keyof typeof VARIANTS; size?: "sm" | "md"; icon?: LucideIcon };

function look({ variant = "secondary", size = "md" }: Look, className?: string) {
  return cn(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md",
    "font-medium transition disabled:pointer-events-none disabled:opacity-50",
    size === "sm" ? "h-7 px-2 text-xs" : "h-8 px-3",
    VARIANTS[variant],
    className,
  );
}

type ButtonProps = ComponentProps<"button"> & Look & { busy?: boolean };

export function Button({ variant, size, icon, busy, className, children, ...rest }: ButtonProps) {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      {...rest}
      // Not `disabled`, which would take the keyboard's focus away for good.
      {...(busy && { "aria-disabled": true, onClick: (event) => event.preventDefault() })}
      className={look({ variant, size }, cn(busy && "pointer-events-none opacity-50", className))}
    >
      {Icon && <Icon className={cn("size-3.5", busy && "animate-spin")} />}
      {children}
    </button>
  );
}

export function IconButton({ label, className, ...rest }: ButtonProps & { label: string }) {
  return (
    <Tip text={label}>
      <Button
        variant="ghost"
        size="sm"
        aria-label={label}
        className={cn("aspect-square px-0", className)}
        {...rest}
      />
    </Tip>
  );
}

type LinkProps = ComponentProps<typeof Link> & Look;

export function LinkButton({ variant, size, icon: Icon, className, children, ...rest }: LinkProps) {
  return (
    <Link className={look({ variant, size }, className)} {...rest}>
      {Icon && <Icon className="size-3.5" />}
      {children}
    </Link>
  );
}
