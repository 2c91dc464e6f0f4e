import type { ComponentProps } from "react";
import { cn } from "@/lib/cn";

type Cell = { numeric?: boolean };

export function Table({ className, ...rest }: ComponentProps<"table">) {
  return (
    <div className="relative overflow-x-auto">
      <table className={cn("w-full [&_tbody_tr]:border-t", className)} {...rest} />
    </div>
  );
}

export function Th({ numeric, className, ...rest }: ComponentProps<"th"> & Cell) {
  return (
    <th
      className={cn(
        "h-8 whitespace-nowrap px-3 font-medium text-faint text-xs first:pl-4 last:pr-4",
        numeric ? "text-right" : "text-left",
        className,
      )}
      {...rest}
    />
  );
}

export function Td({ numeric, className, ...rest }: ComponentProps<"td"> & Cell) {
  return (
    <td
      className={cn(
        "h-10 px-3 first:pl-4 last:pr-4",
        numeric && "whitespace-nowrap text-right tabular-nums",
        className,
      )}
      {...rest}
    />
  );
}
