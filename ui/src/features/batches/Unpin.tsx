import { PinOff } from "lucide-react";
import { useState } from "react";
import { api, invalidate } from "@/api/client";
import { Button } from "@/components/Button";
import { Confirm } from "@/components/Dialog";

export function Unpin({ batchId }: { batchId: string }) {
  const [asking, setAsking] = useState(false);
  const unpin = api.useMutation("delete", "/api/baselines/{batch_id}", {
    onSuccess: () => Promise.all([invalidate("/api/baselines"), invalidate("/api/batches")]),
  });
  return (
    <>
      <Button size="sm" icon={PinOff} onClick={() => setAsking(true)}>
        Unpin
      </Button>
      <Confirm
        open={asking}
        title="Unpin this baseline?"
        description="Batches are no longer held to it. It can be pinned again only while its runs are stored."
        action="Unpin"
        busy={unpin.isPending}
        onConfirm={() => unpin.mutate({ params: { path: { batch_id: batchId } } })}
        onClose={() => setAsking(false)}
      />
    </>
  );
}
