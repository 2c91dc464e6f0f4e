import { Layers, Search, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import { api } from "@/api/client";
import { Kbd } from "@/components/Badge";
import { Button, LinkButton } from "@/components/Button";
import { Input, Select } from "@/components/Form";
import { batchPath } from "@/lib/batch";
import { cn } from "@/lib/cn";
import { FILTERS, type RunList, STATUSES, UNFILTERED } from "./useRunList";

export function RunFilters({ list }: { list: RunList }) {
  const { view, change } = list;
  const values = api.useQuery("get", "/api/run-filters", {}, { refetchInterval: 15_000 }).data;
  const box = useRef<HTMLInputElement>(null);
  // The URL changes a moment after the key is pressed, which would move the caret.
  const [typed, setTyped] = useState(view.search);
  useEffect(() => {
    if (document.activeElement !== box.current) setTyped(view.search);
  }, [view.search]);
  useHotkeys("/", () => box.current?.select(), { useKey: true, preventDefault: true });

  return (
    <search className="flex flex-wrap items-center gap-2">
      <div className="relative min-w-48 flex-1 max-sm:basis-full">
        <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint" />
        <Input
          ref={box}
          aria-label="Search runs"
          placeholder="Name, id or error"
          maxLength={200}
          className="px-8"
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            change({ search: target.value });
          }}
          onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
        />
        <span className="pointer-events-none absolute top-1.75 right-2 flex max-md:hidden">
          <Kbd>/</Kbd>
        </span>
      </div>
      {FILTERS.map((name) => {
        const options = new Set([...(values?.[name] ?? []), view[name]].filter(Boolean));
        const labels = new Map(name === "status" ? Object.entries(STATUSES) : []);
        if (options.size < 2 && !view[name]) return null;
        return (
          <Select
            key={name}
            aria-label={`Filter by ${name}`}
            className={cn("w-32 max-sm:grow", !view[name] && "text-muted")}
            value={view[name]}
            onChange={({ target }) => change({ [name]: target.value })}
          >
            <option value="">Any {name}</option>
            {[...options].map((option) => (
              <option key={option} value={option}>
                {labels.get(option) ?? option}
              </option>
            ))}
          </Select>
        );
      })}
      {view.batch && (
        <LinkButton to={batchPath(view.batch)} icon={Layers} title={view.batch}>
          Of one batch
        </LinkButton>
      )}
      {list.filtered && (
        <Button variant="ghost" icon={X} onClick={() => change(UNFILTERED)}>
          Clear
        </Button>
      )}
    </search>
  );
}
