import { List, PhoneOutgoing, SearchX } from "lucide-react";
import { messageOf } from "@/api/client";
import { Badge } from "@/components/Badge";
import { Button, LinkButton } from "@/components/Button";
import { Page } from "@/components/Page";
import { Callout, Empty, Loaded } from "@/components/States";
import { count } from "@/lib/format";
import { RunFilters } from "./RunFilters";
import { RunTable } from "./RunTable";
import { PAGE_SIZE, type RunList, UNFILTERED, useRunList } from "./useRunList";

const LAUNCH = (
  <LinkButton to="/launch" variant="primary" icon={PhoneOutgoing}>
    Launch a call
  </LinkButton>
);

function NoRuns({ list, total }: { list: RunList; total: number }) {
  if (total > 0) {
    const page = String(Math.ceil(total / PAGE_SIZE));
    const back = <Button onClick={() => list.change({ page })}>Go to the last page</Button>;
    return <Empty icon={List} title="The list ends before this page" action={back} />;
  }
  if (list.filtered) {
    const clear = <Button onClick={() => list.change(UNFILTERED)}>Show all runs</Button>;
    return <Empty icon={SearchX} title="No run matches" action={clear} />;
  }
  return (
    <Empty icon={List} title="No runs yet" action={LAUNCH}>
      Every call is kept here, whether it was placed from this panel or with{" "}
      <code className="whitespace-nowrap text-xs">voxarena run</code>.
    </Empty>
  );
}

export default function RunsPage() {
  const list = useRunList();
  const { data, error, isPlaceholderData } = list.query;
  const hasRuns = list.filtered || isPlaceholderData || Boolean(data?.total);
  return (
    <Page
      title="Runs"
      badges={data && hasRuns && <Badge className="tabular-nums">{count(data.total)}</Badge>}
      actions={hasRuns && LAUNCH}
      className="max-w-[100rem] gap-3"
    >
      {hasRuns && <RunFilters list={list} />}
      {data && error && (
        <Callout tone="warn">This list may be out of date. {messageOf(error)}</Callout>
      )}
      <Loaded query={list.query}>
        {({ items, total }) =>
          items.length ? (
            // A new filter drops the selection, so that no hidden run is deleted.
            <RunTable key={list.filterKey} list={list} runs={items} total={total} />
          ) : (
            <NoRuns list={list} total={total} />
          )
        }
      </Loaded>
    </Page>
  );
}
