import { Columns2, Trash2, X } from "lucide-react";
import { Button, IconButton } from "@/components/Button";

type Props = { size: number; onCompare: () => void; onDelete: () => void; onClear: () => void };

export function SelectionBar({ size, onCompare, onDelete, onClear }: Props) {
  return (
    <div
      role="toolbar"
      aria-label="Selected runs"
      className="sticky bottom-4 z-10 mx-auto flex items-center gap-2 rounded-lg border bg-raised p-1.5 pl-3 shadow-pop"
    >
      <span aria-live="polite" className="mr-1 whitespace-nowrap tabular-nums">
        {size} selected
      </span>
      <Button size="sm" icon={Columns2} disabled={size !== 2} onClick={onCompare}>
        {size === 2 ? "Compare" : "Compare two"}
      </Button>
      <Button size="sm" variant="danger" icon={Trash2} onClick={onDelete}>
        Delete
      </Button>
      <IconButton icon={X} label="Clear the selection" onClick={onClear} />
    </div>
  );
}
