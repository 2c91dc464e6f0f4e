import { PhoneOff } from "lucide-react";
import type { ReactNode } from "react";

/** How a call was ended on purpose, as the last line of its transcript. */
export function Parting({ children }: { children: ReactNode }) {
  return (
    <p className="wrap-anywhere flex gap-2 text-muted">
      <span className="flex h-5 w-10 shrink-0 items-center">
        <PhoneOff className="size-3.5" />
      </span>
      <span className="min-w-0">{children}</span>
    </p>
  );
}
