import { Columns2, Trash2, X } from "lucide-react";
import { Button, IconButton } from "@/components/Button";
import { ExportMenu } from "@/components/ExportMenu";

type Props = { runIds: string[]; onCompare: () => void; onDelete: () => void; onClear: () => void };

export function SelectionBar({ runIds, onCompare, onDelete, onClear }: Props) {
  const size = runIds.length;
  return (
    <div
      role="toolbar"
      aria-label="Selected runs"
      className="sticky bottom-4 z-10 mx-auto flex flex-wrap items-center justify-center gap-2 rounded-lg border bg-raised p-1.5 pl-3 shadow-pop"
    >
      <span aria-live="polite" className="mr-1 whitespace-nowrap tabular-nums">
        {size} selected
      </span>
      <Button size="sm" icon={Columns2} disabled={size !== 2} onClick={onCompare}>
        {size === 2 ? "Compare" : "Compare two"}
      </Button>
      <ExportMenu runIds={runIds} />
      <Button size="sm" variant="danger" icon={Trash2} onClick={onDelete}>
        Delete
      </Button>
      <IconButton icon={X} label="Clear the selection" onClick={onClear} />
    </div>
  );
}
