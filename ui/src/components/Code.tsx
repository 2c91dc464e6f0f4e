import { Copy } from "lucide-react";
import { Fragment } from "react";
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

type Props = {
  children: string;
  label: string;
  /** Matches the spaces at which a line should rather break. A browser would break after "--". */
  breakBefore?: RegExp;
};

export function Code({ children, label, breakBefore }: Props) {
  const pieces = breakBefore && children.split(breakBefore);
  return (
    <div className="flex items-start gap-2 rounded-md border bg-canvas p-1 pl-3">
      <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-1 text-xs leading-5">
        {pieces?.map((piece, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the pieces never move
          <Fragment key={index}>
            {index > 0 && " "}
            <span className="inline-block">{piece}</span>
          </Fragment>
        )) ?? children}
      </pre>
      <IconButton icon={Copy} label={`Copy ${label}`} onClick={() => copy(children)} />
    </div>
  );
}
