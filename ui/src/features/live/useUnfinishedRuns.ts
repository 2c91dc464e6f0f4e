import { useState } from "react";
import { api } from "@/api/client";

const POLL_MS = 1000;

/** Each call on show holds a socket open. */
export const MAX_CALLS_SHOWN = 20;

const MAX_ENDED_SHOWN = 6;

function useRunsThatAre(status: "running" | "pending", batch?: string) {
  const query = { status, batch, order: "asc", limit: MAX_CALLS_SHOWN } as const;
  return api.useQuery(
    "get",
    "/api/runs",
    { params: { query } },
    { refetchInterval: POLL_MS, gcTime: 0 },
  );
}

/** Whatever is queued or running. One that ends stays, to be heard, until its place is needed. */
export function useUnfinishedRuns(batch?: string) {
  const running = useRunsThatAre("running", batch);
  const pending = useRunsThatAre("pending", batch);
  const [shown, setShown] = useState<string[]>([]);

  const listed = [running, pending].flatMap(({ data }) => data?.items ?? []);
  // A batch may queue hundreds of calls. One gets a place only when it is the next to be placed.
  const due = listed.filter(
    (run) =>
      run.status === "running" ||
      !run.batch_id ||
      run === listed.find((other) => other.batch_id === run.batch_id),
  );
  const active = [...new Set(due.map((run) => run.run_id))].slice(0, MAX_CALLS_SHOWN);
  if (active.some((id) => !shown.includes(id))) {
    const all = [...new Set([...shown, ...active])];
    const ended = all.filter((id) => !active.includes(id));
    const excess = Math.max(0, all.length - MAX_CALLS_SHOWN, ended.length - MAX_ENDED_SHOWN);
    const dropped = ended.slice(0, excess);
    setShown(all.filter((id) => !dropped.includes(id)));
  }

  const batches = [...new Set(listed.flatMap((run) => run.batch_id ?? []))];
  const total = (running.data?.total ?? 0) + (pending.data?.total ?? 0);
  return {
    data: running.data &&
      pending.data && { shown, batches, hidden: Math.max(0, total - active.length) },
    error: running.error ?? pending.error,
    refetch: () => [running.refetch(), pending.refetch()],
  };
}
