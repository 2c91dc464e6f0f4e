import { ChevronLeft, ChevronRight } from "lucide-react";
import { Kbd } from "@/components/Badge";
import { IconButton } from "@/components/Button";
import { count } from "@/lib/format";
import { PAGE_SIZE, type RunList } from "./useRunList";

const KEYS = { "J K": "move", "↵": "open", X: "select", "⇧C": "compare", Del: "delete" };

export function Pager({ list, total }: { list: RunList; total: number }) {
  const last = Math.min(total, list.page * PAGE_SIZE);

  function turn(by: number) {
    list.change({ page: String(list.page + by) });
    scrollTo(0, 0);
  }

  return (
    <nav aria-label="Pages" className="flex items-center gap-1 text-faint text-xs">
      <p className="flex gap-3 max-lg:hidden">
        {Object.entries(KEYS).map(([keys, effect]) => (
          <span key={keys} className="flex items-center gap-1">
            <Kbd>{keys}</Kbd> {effect}
          </span>
        ))}
      </p>
      <span className="mr-1 ml-auto tabular-nums">
        {count((list.page - 1) * PAGE_SIZE + 1)}–{count(last)} of {count(total)}
      </span>
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        disabled={list.page === 1}
        onClick={() => turn(-1)}
      />
      <IconButton
        icon={ChevronRight}
        label="Next page"
        disabled={last === total}
        onClick={() => turn(1)}
      />
    </nav>
  );
}
