import { PhoneOff } from "lucide-react";
import { useState } from "react";
import { api, invalidate } from "@/api/client";
import type { BatchSummary } from "@/lib/batch";
import { plural } from "@/lib/format";
import { Button } from "../Button";
import { Dialog } from "../Dialog";

export function CancelBatch({ batch }: { batch: BatchSummary }) {
  const [asking, setAsking] = useState(false);
  const cancel = api.useMutation("post", "/api/batches/{batch_id}/cancel", {
    onSettled: () => invalidate("/api/batches").then(() => setAsking(false)),
  });
  const left = batch.calls.queued + batch.calls.running;
  if (!batch.can_cancel) return null;
  return (
    <>
      <Button size="sm" icon={PhoneOff} onClick={() => setAsking(true)}>
        Cancel the batch
      </Button>
      <Dialog
        open={asking}
        title={`Cancel ${plural(left, "call")}?`}
        description="Calls on the line are hung up, and the queued ones are not placed. What has been measured is kept."
        onClose={() => setAsking(false)}
      >
        <div className="flex justify-end gap-2">
          <Button onClick={() => setAsking(false)}>Keep going</Button>
          <Button
            variant="danger"
            busy={cancel.isPending}
            onClick={() => cancel.mutate({ params: { path: { batch_id: batch.batch_id } } })}
          >
            Cancel them
          </Button>
        </div>
      </Dialog>
    </>
  );
}
