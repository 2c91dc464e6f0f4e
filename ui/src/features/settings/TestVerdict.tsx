import { CircleCheck, CircleX } from "lucide-react";
import { cn } from "@/lib/cn";

export function TestVerdict({ ok, message }: { ok: boolean; message: string }) {
  const Icon = ok ? CircleCheck : CircleX;
  return (
    <p role="status" className={cn("flex gap-1.5 text-xs", ok ? "text-good" : "text-bad")}>
      <Icon className="mt-px size-3.5 shrink-0" />
      {message}
    </p>
  );
}
