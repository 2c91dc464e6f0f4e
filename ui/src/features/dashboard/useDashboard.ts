import { keepPreviousData } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api, invalidate } from "@/api/client";

const POLL_MS = 3000;

export function useDashboard(job: string, days: number | undefined) {
  useRefreshWhenRunsChange();
  return api.useQuery(
    "get",
    "/api/dashboard",
    { params: { query: { job: job || undefined, days } } },
    { placeholderData: keepPreviousData },
  );
}

/** Pooling a large index is too dear to repeat on a timer, so the list of runs is watched. */
function useRefreshWhenRunsChange() {
  const { data: state } = api.useQuery(
    "get",
    "/api/runs",
    { params: { query: { limit: 30 } } },
    {
      refetchInterval: POLL_MS,
      select: ({ items, total }) =>
        [total, ...items.map((run) => `${run.run_id} ${run.status}`)].join(),
    },
  );
  const seen = useRef(state);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== state) invalidate("/api/dashboard");
    seen.current = state;
  }, [state]);
}
