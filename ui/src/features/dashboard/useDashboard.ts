import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api, invalidate, queryClient } from "@/api/client";

const POLL_MS = 3000;
const JUST_FETCHED_MS = 1000;

function dashboardQuery(job: string, days: number | undefined) {
  return api.queryOptions(
    "get",
    "/api/dashboard",
    { params: { query: { job: job || undefined, days } } },
    { placeholderData: keepPreviousData, staleTime: JUST_FETCHED_MS },
  );
}

/** Lets the server pool the figures while the page's code, charts included, is still loading. */
export function prefetchDashboard({ request }: { request: Request }) {
  if (!new URL(request.url).search) queryClient.prefetchQuery(dashboardQuery("", undefined));
  return null;
}

export function useDashboard(job: string, days: number | undefined) {
  useRefreshWhenRunsChange();
  return useQuery(dashboardQuery(job, days));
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
