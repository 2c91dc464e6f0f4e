import { useState } from "react";
import { useNavigate } from "react-router";
import { Checkbox } from "@/components/Form";
import { Card } from "@/components/Page";
import { Table, Th } from "@/components/Table";
import { COLUMNS } from "./columns";
import { DeleteRuns } from "./DeleteRuns";
import { Pager } from "./Pager";
import { RunRow } from "./RunRow";
import { SelectionBar } from "./SelectionBar";
import { SortHeader } from "./SortHeader";
import { useRowKeys } from "./useRowKeys";
import type { Run, RunList } from "./useRunList";

export function RunTable({ list, runs, total }: { list: RunList; runs: Run[]; total: number }) {
  const navigate = useNavigate();
  // It lasts from page to page, so that any two runs can be compared.
  const [selected, setSelected] = useState<string[]>([]);
  const [doomed, setDoomed] = useState<string[]>([]);
  const shown = runs.map((run) => run.run_id);
  const allSelected = shown.every((id) => selected.includes(id));

  const select = (ids: string[]) => setSelected((now) => [...new Set([...now, ...ids])]);
  const deselect = (ids: string[]) => setSelected((now) => now.filter((id) => !ids.includes(id)));
  const toggle = (id: string) => (selected.includes(id) ? deselect : select)([id]);
  const clear = () => setSelected([]);
  const remove = (focused?: string) =>
    setDoomed(focused && !selected.length ? [focused] : selected);

  function compare() {
    const [a, b, more] = selected;
    if (a && b && !more) navigate(`/compare?${new URLSearchParams({ a, b })}`);
  }

  const body = useRowKeys({ toggle, remove, compare, clear });

  return (
    <>
      <Card flush className="@container overflow-hidden">
        <Table aria-label="Runs" aria-busy={list.query.isPlaceholderData}>
          <thead>
            <tr>
              <Th className="pr-0">
                <Checkbox
                  aria-label="Select this page"
                  className="flex"
                  checked={allSelected}
                  onChange={() => (allSelected ? deselect : select)(shown)}
                />
              </Th>
              {[{ key: "agent", label: "Agent" } as const, ...COLUMNS].map((column) => (
                <SortHeader key={column.key} column={column} list={list} />
              ))}
              <Th className="@max-xl:hidden">
                <span className="sr-only">Actions</span>
              </Th>
            </tr>
          </thead>
          <tbody ref={body}>
            {runs.map((run) => (
              <RunRow
                key={run.run_id}
                run={run}
                selected={selected.includes(run.run_id)}
                onToggle={() => toggle(run.run_id)}
                onDelete={() => setDoomed([run.run_id])}
              />
            ))}
          </tbody>
        </Table>
      </Card>
      <Pager list={list} total={total} />
      {selected.length > 0 && (
        <SelectionBar
          runIds={selected}
          onCompare={compare}
          onDelete={() => remove()}
          onClear={clear}
        />
      )}
      {doomed.length > 0 && (
        <DeleteRuns ids={doomed} onClose={() => setDoomed([])} onDeleted={deselect} />
      )}
    </>
  );
}
