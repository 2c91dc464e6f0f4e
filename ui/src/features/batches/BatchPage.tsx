import { SearchX } from "lucide-react";
import { useParams } from "react-router";
import { ApiError } from "@/api/client";
import { LinkButton } from "@/components/Button";
import { Page } from "@/components/Page";
import { Empty, Loaded } from "@/components/States";
import { useBatch } from "@/lib/batch";
import { BATCHES, Batch } from "./Batch";

export default function BatchPage() {
  const { batchId = "" } = useParams();
  const query = useBatch(batchId);
  const missing = query.error instanceof ApiError && query.error.status === 404;
  if (query.data && !missing) return <Batch key={batchId} batch={query.data} stale={query.error} />;
  return (
    <Page title="Batch" parent={BATCHES}>
      {missing ? (
        <Empty
          icon={SearchX}
          title="There is no such batch"
          action={<LinkButton to="/batches">See all batches</LinkButton>}
        >
          Its runs may have been deleted. After <code className="text-xs">voxarena clean</code>,{" "}
          <code className="text-xs">voxarena reindex</code> brings it back.
        </Empty>
      ) : (
        <Loaded query={query}>{() => null}</Loaded>
      )}
    </Page>
  );
}
