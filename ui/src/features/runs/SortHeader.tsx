import { ArrowDown, ArrowUp } from "lucide-react";
import { Th } from "@/components/Table";
import { cn } from "@/lib/cn";
import type { Column } from "./columns";
import type { RunList } from "./useRunList";

export function SortHeader({ column, list }: { column: Omit<Column, "cell">; list: RunList }) {
  const sorted = list.sort === column.key;
  const ascending = list.order === "asc";
  const nextAscending = sorted ? !ascending : !column.numeric;
  const Arrow = ascending ? ArrowUp : ArrowDown;
  return (
    <Th
      numeric={column.numeric}
      className={column.className}
      aria-sort={sorted ? (ascending ? "ascending" : "descending") : undefined}
    >
      <button
        type="button"
        title={column.hint}
        className={cn(
          "inline-flex items-center gap-1 rounded-sm align-middle hover:text-ink",
          column.numeric && "flex-row-reverse",
          sorted && "text-ink",
        )}
        onClick={() => list.change({ sort: column.key, order: nextAscending ? "asc" : "desc" })}
      >
        {column.label}
        {sorted && <Arrow className="size-3" />}
      </button>
    </Th>
  );
}
