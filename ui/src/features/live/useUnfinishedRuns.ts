import { useState } from "react";
import { api } from "@/api/client";

const POLL_MS = 1000;

/** Each call on show holds a socket open. */
export const MAX_CALLS_SHOWN = 20;

function useRunsThatAre(status: "running" | "pending") {
  const query = { status, order: "asc", limit: MAX_CALLS_SHOWN } as const;
  return api.useQuery(
    "get",
    "/api/runs",
    { params: { query } },
    { refetchInterval: POLL_MS, gcTime: 0 },
  );
}

/** Whatever is queued or running. One that ends stays, to be heard, until its place is needed. */
export function useUnfinishedRuns() {
  const running = useRunsThatAre("running");
  const pending = useRunsThatAre("pending");
  const [shown, setShown] = useState<string[]>([]);

  const listed = [running, pending].flatMap(({ data }) => data?.items ?? []);
  const active = [...new Set(listed.map((run) => run.run_id))].slice(0, MAX_CALLS_SHOWN);
  if (active.some((id) => !shown.includes(id))) {
    const all = [...new Set([...shown, ...active])];
    const ended = all.filter((id) => !active.includes(id));
    const dropped = ended.slice(0, Math.max(0, all.length - MAX_CALLS_SHOWN));
    setShown(all.filter((id) => !dropped.includes(id)));
  }

  const total = (running.data?.total ?? 0) + (pending.data?.total ?? 0);
  return {
    data: running.data && pending.data && { shown, hidden: Math.max(0, total - MAX_CALLS_SHOWN) },
    error: running.error ?? pending.error,
    refetch: () => [running.refetch(), pending.refetch()],
  };
}
