import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Card, Page } from "@/components/Page";
import { Empty, Loaded } from "@/components/States";
import { cn } from "@/lib/cn";
import { KINDS, type Kind, urlOf } from "./kinds";
import { NameDialog } from "./NameDialog";

export const EVERY = { params: { query: { limit: 1000 } } };

type Entry = {
  file: string;
  name?: string | null;
  description?: string | null;
  error?: string | null;
  built_in?: boolean;
  active?: boolean;
};

type Props<Item> = {
  kind: Kind;
  query: { data: { items: Item[] } | undefined; error: unknown; refetch: () => unknown };
  facts: (item: Item) => ReactNode;
};

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function FileList<Item extends Entry>({ kind, query, facts }: Props<Item>) {
  const { title, icon: Icon, about } = KINDS[kind];
  const [naming, setNaming] = useState(false);
  const create = (
    <Button variant="primary" icon={Plus} onClick={() => setNaming(true)}>
      New {kind}
    </Button>
  );

  const row = (item: Item) => (
    <li key={item.file} className="group">
      <Link
        to={urlOf(kind, item.file)}
        className="-outline-offset-2 flex items-center gap-3 px-4 py-2.5 hover:bg-hover group-first:rounded-t-lg group-last:rounded-b-lg"
      >
        <Icon className="size-4 shrink-0 text-faint max-sm:hidden" strokeWidth={1.75} />
        <span className="min-w-0 flex-1">
          <span className="flex items-center gap-2">
            <span className="truncate font-medium">{item.name || item.file}</span>
            {item.active && <Badge tone="accent">Default</Badge>}
            {item.built_in && <Badge>Built in</Badge>}
            {item.error && <Badge tone="bad">Broken</Badge>}
          </span>
          <span
            className={cn("wrap-anywhere line-clamp-2", item.error ? "text-bad" : "text-muted")}
          >
            {item.error || item.description || item.file}
          </span>
        </span>
        <span className="max-w-2/5 truncate text-muted text-xs tabular-nums">
          {!item.error && facts(item)}
        </span>
      </Link>
    </li>
  );

  return (
    <Page title={title} actions={create} className="max-w-5xl">
      <Loaded query={query}>
        {({ items }) =>
          items.length ? (
            <>
              <p className="text-muted">{about}</p>
              <Card flush>
                <ul className="divide-y">{items.map(row)}</ul>
              </Card>
            </>
          ) : (
            <Empty icon={Icon} title={`No ${kind}s yet`} action={create}>
              {about}
            </Empty>
          )
        }
      </Loaded>
      {naming && <NameDialog kind={kind} onClose={() => setNaming(false)} />}
    </Page>
  );
}
