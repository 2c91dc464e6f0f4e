import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { IconButton } from "@/components/Button";
import { Confirm } from "@/components/Dialog";
import { KINDS, type Kind } from "./kinds";
import { deleteDocument, type Opened } from "./requests";

export function DeleteButton({ kind, opened }: { kind: Kind; opened: Opened }) {
  const navigate = useNavigate();
  const [asking, setAsking] = useState(false);
  const remove = useMutation({
    mutationFn: () => deleteDocument(kind, opened),
    onSuccess: () => navigate(KINDS[kind].url, { state: { settled: true } }),
  });
  if (opened.built_in) return null;
  const after = opened.replaces_built_in
    ? `The built-in ${kind} takes its place again.`
    : "Recordings and past runs are kept.";
  return (
    <>
      <IconButton icon={Trash2} label={`Delete ${kind}`} onClick={() => setAsking(true)} />
      <Confirm
        open={asking}
        onClose={() => setAsking(false)}
        title={`Delete this ${kind}?`}
        description={`${opened.path} is deleted from disk. ${after}`}
        action="Delete"
        busy={remove.isPending}
        onConfirm={remove.mutate}
      />
    </>
  );
}
