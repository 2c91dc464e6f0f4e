import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/Button";
import { Card } from "@/components/Page";
import { objectOf } from "@/components/schema/shape";
import { usePlace } from "../draft/context";
import { asList, type Place, textOf, unused } from "../draft/data";
import { Rows } from "../fields/Rows";
import { useOpenRow } from "../fields/useOpenRow";

const nameOf = (item: unknown) => textOf(objectOf(item).name);

type Props = {
  noun: "persona" | "scenario";
  title: string;
  about: string;
  /** The key whose text stands beside the name. */
  gist: string;
  children: (place: Place) => ReactNode;
};

export function NamedRows({ noun, title, about, gist, children }: Props) {
  const place = [`${noun}s`];
  const { value, set } = usePlace(place);
  const items = asList(value);
  const row = useOpenRow(noun);
  const name = unused((count) => `${noun} ${count}`, items.map(nameOf), items.length + 1);
  return (
    <Card title={title} description={about} flush>
      <Rows
        {...row}
        place={place}
        nameOf={(item, at) => `${noun} ${nameOf(item) || at + 1}`}
        summary={(item) => (
          <>
            <span className="max-w-1/2 shrink-0 truncate font-medium">{nameOf(item)}</span>
            <span className="min-w-0 flex-1 truncate text-muted">
              {textOf(objectOf(item)[gist])}
            </span>
          </>
        )}
        copyOf={(item) => ({ ...objectOf(item), name })}
      >
        {children}
      </Rows>
      <div className={items.length ? "border-t p-1.5" : "p-1.5"}>
        <Button
          variant="ghost"
          icon={Plus}
          onClick={() => {
            set([...items, { name }]);
            row.onOpen(items.length);
          }}
        >
          Add a {noun}
        </Button>
      </div>
    </Card>
  );
}
