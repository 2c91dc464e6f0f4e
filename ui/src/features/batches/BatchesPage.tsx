import { keepPreviousData } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, Layers, PhoneOutgoing } from "lucide-react";
import { api, messageOf } from "@/api/client";
import { Badge } from "@/components/Badge";
import { Button, IconButton, LinkButton } from "@/components/Button";
import { Page } from "@/components/Page";
import { Callout, Empty, Loaded } from "@/components/States";
import { count } from "@/lib/format";
import { useUrlState } from "@/lib/useUrlState";
import { Baselines } from "./Baselines";
import { BatchTable } from "./BatchTable";

const PAGE_SIZE = 25;
const LIVE_REFRESH_MS = 1500;
// A batch may be started from the command line at any time.
const IDLE_REFRESH_MS = 5000;

const LAUNCH = (
  <LinkButton to="/launch?repeat=3" variant="primary" icon={PhoneOutgoing}>
    Launch a batch
  </LinkButton>
);

export default function BatchesPage() {
  const [view, setView] = useUrlState({ page: "1" });
  const page = /^[1-9]\d{0,5}$/.test(view.page) ? Number(view.page) : 1;
  const offset = (page - 1) * PAGE_SIZE;
  const query = api.useQuery(
    "get",
    "/api/batches",
    { params: { query: { limit: PAGE_SIZE, offset } } },
    {
      placeholderData: keepPreviousData,
      refetchInterval: ({ state }) =>
        state.data?.items.some((batch) => batch.state === "running")
          ? LIVE_REFRESH_MS
          : IDLE_REFRESH_MS,
    },
  );
  const total = query.data?.total ?? 0;
  const turnTo = (next: number) => setView({ page: String(next) });

  return (
    <Page
      title="Batches"
      badges={total > 0 && <Badge className="tabular-nums">{count(total)}</Badge>}
      actions={total > 0 && LAUNCH}
    >
      {query.data && query.error && (
        <Callout tone="warn">This list may be out of date. {messageOf(query.error)}</Callout>
      )}
      <Baselines />
      <Loaded query={query}>
        {({ items }) => {
          if (items.length) return <BatchTable batches={items} />;
          if (total) {
            const back = <Button onClick={() => turnTo(1)}>Go to the first page</Button>;
            return <Empty icon={Layers} title="The list ends before this page" action={back} />;
          }
          return (
            <Empty icon={Layers} title="No batches yet" action={LAUNCH}>
              One call is an anecdote. Repeat it, here or with{" "}
              <code className="whitespace-nowrap text-xs">voxarena run --repeat 5</code>, to learn
              whether a change made the agent worse.
            </Empty>
          );
        }}
      </Loaded>
      {total > PAGE_SIZE && offset < total && (
        <nav aria-label="Pages" className="flex items-center justify-end gap-1 text-faint text-xs">
          <span className="mr-1 tabular-nums">
            {count(offset + 1)}–{count(Math.min(total, offset + PAGE_SIZE))} of {count(total)}
          </span>
          <IconButton
            icon={ChevronLeft}
            label="Previous page"
            disabled={page === 1}
            onClick={() => turnTo(page - 1)}
          />
          <IconButton
            icon={ChevronRight}
            label="Next page"
            disabled={offset + PAGE_SIZE >= total}
            onClick={() => turnTo(page + 1)}
          />
        </nav>
      )}
    </Page>
  );
}
