import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { Button } from "@/components/Button";
import { Dialog } from "@/components/Dialog";
import { Field, Input } from "@/components/Form";
import { Segmented } from "@/components/Segmented";
import { KINDS, type Kind, simulatedScript, stemOf, urlOf, withName } from "./kinds";
import { createDocument } from "./requests";

const NAME = /^[\p{L}\p{N}_]([\p{L}\p{N}_ -]*[\p{L}\p{N}_-])?$/u;

const CALLERS = [
  { value: "fixed", label: "Fixed turns" },
  { value: "simulated", label: "Simulated caller" },
];

type Props = {
  kind: Kind;
  /** For a duplicate. `onDisk` is false if the file has gone, or is broken. */
  original?: { file: string; data: unknown; onDisk: boolean };
  onClose: () => void;
};

export function NameDialog({ kind, original, onClose }: Props) {
  const navigate = useNavigate();
  const [typed, setTyped] = useState(original ? `${stemOf(original.file)}-copy` : "");
  const [caller, setCaller] = useState("fixed");
  const blank = caller === "simulated" ? simulatedScript : KINDS[kind].blank;
  const name = typed.trim();
  const file = original?.file.replace(/[^/]*(?=\.[^.]*$)/, () => name) ?? `${name}.yaml`;
  const create = useMutation({
    mutationFn: () =>
      createDocument(kind, {
        file,
        data: original ? withName(kind, original.data, name) : blank(name),
        copy_of: original?.onDisk ? original.file : null,
      }),
    onSuccess: () => navigate(urlOf(kind, file), { state: { settled: true } }),
    onError: () => {},
  });
  const isUsable = NAME.test(name);
  const misspelt = name && !isUsable && "Use letters, digits, spaces, - and _.";

  return (
    <Dialog
      open
      onClose={onClose}
      title={original ? `Duplicate ${stemOf(original.file)}` : `New ${kind}`}
      description={original ? "The copy holds what is on screen, saved or not." : KINDS[kind].about}
    >
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          create.mutate();
        }}
      >
        <Field
          label="Name"
          hint={name ? `Saved as ${file}` : "It also names the file."}
          error={misspelt || create.error?.message}
        >
          <Input
            value={typed}
            maxLength={80}
            onChange={({ target }) => {
              setTyped(target.value);
              create.reset();
            }}
          />
        </Field>
        {kind === "script" && !original && (
          <div className="flex flex-col items-start gap-1">
            <Segmented label="Caller" value={caller} options={CALLERS} onChange={setCaller} />
            <p className="text-faint text-xs">
              {caller === "fixed"
                ? "The same words on every call."
                : "A text model plays a persona with a goal, and improvises."}
            </p>
          </div>
        )}
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!isUsable} busy={create.isPending}>
            Create
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
