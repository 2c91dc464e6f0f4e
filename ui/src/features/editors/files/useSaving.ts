import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { ApiError, messageOf } from "@/api/client";
import { isSame } from "../draft/data";
import { useHistory } from "../draft/useHistory";
import type { Kind } from "./kinds";
import { fetchDocument, type Opened, saveDocument } from "./requests";

/** A draft of a file. `latest` is the file as it was last seen on disk. */
export function useSaving(kind: Kind, latest: Opened) {
  const [base, setBase] = useState(latest);
  const history = useHistory(base.data);
  /** `theirs` is absent if the file has gone, or is broken. */
  const [conflict, setConflict] = useState<{ theirs?: Opened }>();
  const { file } = base;
  const unsaved = !isSame(history.data, base.data);

  function load(opened: Opened) {
    setBase(opened);
    history.update(() => opened.data);
    setConflict(undefined);
  }

  const saving = useMutation({
    mutationFn: ({ version, data }: { version: string; data: unknown }) =>
      saveDocument(kind, { file, version, data }),
    onSuccess(saved, sent) {
      setBase({ ...saved, data: sent.data });
      setConflict(undefined);
      toast(`Saved ${saved.path}`);
    },
    async onError(error) {
      if (!(error instanceof ApiError && error.status === 409)) {
        toast.error(`Not saved. ${messageOf(error)}`);
        return;
      }
      const theirs = await fetchDocument(kind, file).catch(() => undefined);
      setConflict({ theirs: theirs?.fault ? undefined : theirs });
    },
  });

  // With nothing to lose, the editor follows the file.
  const isBehind = latest.version !== base.version && !saving.isPending;
  if (isBehind && !unsaved && !latest.fault) load(latest);

  return {
    ...history,
    base,
    unsaved,
    isBehind,
    conflict,
    busy: saving.isPending,
    load,
    dismissConflict: () => setConflict(undefined),
    save: (then?: () => void, version = base.version) =>
      saving.mutate({ version, data: history.data }, { onSuccess: () => then?.() }),
  };
}
