import { Copy } from "lucide-react";
import { toast } from "sonner";
import { IconButton } from "./Button";

async function copy(text: string) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    toast.error("The browser would not copy it. Select the text instead.");
  }
}

export function Code({ children, label }: { children: string; label: string }) {
  return (
    <div className="flex items-start gap-2 rounded-md border bg-canvas p-1 pl-3">
      <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-1 text-xs leading-5">
        {children}
      </pre>
      <IconButton icon={Copy} label={`Copy ${label}`} onClick={() => copy(children)} />
    </div>
  );
}
