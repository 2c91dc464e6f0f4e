import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { ApiError, http, invalidate, messageOf } from "@/api/client";
import { Confirm } from "@/components/Dialog";
import { plural } from "@/lib/format";

type Props = { ids: string[]; onClose: () => void; onDeleted: (ids: string[]) => void };

/** One that is refused does not stop the rest. */
async function deleteEach(ids: string[]) {
  const gone: string[] = [];
  let refusal: unknown;
  for (const run_id of ids) {
    try {
      await http.DELETE("/api/runs/{run_id}", { params: { path: { run_id } } });
      gone.push(run_id);
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) gone.push(run_id);
      else refusal = error;
    }
  }
  return { gone, refusal };
}

export function DeleteRuns({ ids, onClose, onDeleted }: Props) {
  const deletion = useMutation({
    mutationFn: deleteEach,
    async onSuccess({ gone, refusal }) {
      await invalidate("/api/run");
      invalidate("/api/dashboard");
      if (gone.length) toast(`Deleted ${plural(gone.length, "run")}`);
      if (refusal) {
        const kept = plural(ids.length - gone.length, "run");
        toast.error(`Kept ${kept}`, { description: messageOf(refusal) });
      }
      onDeleted(gone);
      onClose();
    },
  });
  return (
    <Confirm
      open
      title={`Delete ${plural(ids.length, "run")}?`}
      description={`The recordings, events and scores of ${ids.length === 1 ? ids[0] : "these runs"} are removed from the disk. This cannot be undone.`}
      action="Delete"
      busy={deletion.isPending}
      onConfirm={() => deletion.mutate(ids)}
      onClose={onClose}
    />
  );
}
