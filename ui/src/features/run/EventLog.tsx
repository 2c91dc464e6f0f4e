import { keepPreviousData } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, SearchX } from "lucide-react";
import { useState } from "react";
import { api } from "@/api/client";
import { IconButton } from "@/components/Button";
import { Input } from "@/components/Form";
import { Card } from "@/components/Page";
import { Empty, Loaded } from "@/components/States";
import { Table, Td, Th } from "@/components/Table";
import { argumentsText, type Run } from "@/lib/call/run";
import { count } from "@/lib/format";
import { useUrlState } from "@/lib/useUrlState";

const PAGE = 100;

export function EventLog({ run, onPlay }: { run: Run; onPlay: (at: number) => void }) {
  const [url, update] = useUrlState({ search: "", page: "1" });
  // The URL changes too late to keep a field's caret in place.
  const [search, setSearch] = useState(url.search);
  const page = Math.max(1, Number.parseInt(url.page, 10) || 1);
  const offset = (page - 1) * PAGE;
  const query = api.useQuery(
    "get",
    "/api/runs/{run_id}/events",
    { params: { path: { run_id: run.run_id }, query: { search, offset, limit: PAGE } } },
    { placeholderData: keepPreviousData },
  );
  const total = query.data?.total ?? 0;

  return (
    <Card
      flush
      title="Event log"
      description={
        offset < total &&
        `${count(offset + 1)}–${count(Math.min(total, offset + PAGE))} of ${count(total)}`
      }
      actions={
        <>
          <Input
            type="search"
            aria-label="Search the events"
            placeholder="Search"
            maxLength={200}
            className="h-7 w-44"
            value={search}
            onChange={({ target }) => {
              setSearch(target.value);
              update({ search: target.value, page: "1" });
            }}
          />
          <IconButton
            icon={ChevronLeft}
            label="Earlier events"
            disabled={page === 1}
            onClick={() => update({ page: String(page - 1) })}
          />
          <IconButton
            icon={ChevronRight}
            label="Later events"
            disabled={offset + PAGE >= total}
            onClick={() => update({ page: String(page + 1) })}
          />
        </>
      }
    >
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={SearchX} title="No event matches" />
          ) : (
            <Table className="text-xs [&_td]:h-8">
              <thead>
                <tr>
                  <Th numeric>Seconds</Th>
                  <Th>Event</Th>
                  <Th className="w-full">Details</Th>
                </tr>
              </thead>
              <tbody>
                {items.map(({ t_ms, type, ...details }, index) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: the log is append-only.
                  <tr key={offset + index}>
                    <Td numeric>
                      <button
                        type="button"
                        title="Play from here"
                        className="text-accent hover:underline"
                        onClick={() => onPlay(t_ms)}
                      >
                        {(t_ms / 1000).toFixed(3)}
                      </button>
                    </Td>
                    <Td className="font-medium">{type}</Td>
                    <Td className="wrap-anywhere min-w-72 py-1 font-mono text-muted">
                      {argumentsText(details)}
                    </Td>
                  </tr>
                ))}
              </tbody>
            </Table>
          )
        }
      </Loaded>
    </Card>
  );
}
