import { Pin } from "lucide-react";
import { Link } from "react-router";
import { api } from "@/api/client";
import { Card } from "@/components/Page";
import { batchName, batchPath, jobName } from "@/lib/batch";
import { ago, plural } from "@/lib/format";
import { Download } from "./Download";
import { Unpin } from "./Unpin";

export function Baselines() {
  const { data } = api.useQuery("get", "/api/baselines");
  if (!data?.total) return null;
  return (
    <Card title="Baselines" description="Other batches of the same script are held to these" flush>
      <ul aria-label="Baselines" className="divide-y">
        {data.items.map((baseline) => (
          <li key={baseline.batch_id} className="flex flex-wrap items-center gap-2 px-4 py-2">
            <Pin className="size-3.5 shrink-0 text-accent" />
            <div className="min-w-48 flex-1">
              {baseline.has_runs ? (
                <Link to={batchPath(baseline.batch_id)} className="font-medium hover:underline">
                  {batchName(baseline)}
                </Link>
              ) : (
                <span className="font-medium">{batchName(baseline)}</span>
              )}
              <p className="wrap-anywhere text-faint text-xs">
                {jobName(baseline)} · {plural(baseline.calls, "call")} measured · pinned{" "}
                {ago(baseline.pinned_at)}
                {!baseline.has_runs && " · its runs are gone, and its figures are kept"}
              </p>
            </div>
            <Download path={`/api/baselines/${encodeURIComponent(baseline.batch_id)}`} />
            <Unpin batchId={baseline.batch_id} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
