import { CopyPlus, Play, Redo2, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import { useNavigate } from "react-router";
import { toast } from "sonner";
import { Badge } from "@/components/Badge";
import { Button, IconButton } from "@/components/Button";
import { Page } from "@/components/Page";
import { Callout } from "@/components/States";
import { type Draft, DraftContext } from "../draft/context";
import { type Place, withValue } from "../draft/data";
import { useFindings } from "../draft/useFindings";
import { ConflictDialog } from "./ConflictDialog";
import { DeleteButton } from "./DeleteButton";
import { KINDS, type Kind, referenceOf, stemOf } from "./kinds";
import { LeaveGuard } from "./LeaveGuard";
import { NameDialog } from "./NameDialog";
import { ProblemList } from "./ProblemList";
import type { Opened } from "./requests";
import { useSaving } from "./useSaving";

export type EditorProps = {
  kind: Kind;
  /** For a script: the template that it is checked against, and run with. */
  template?: string;
  /** Brings the field at a place into view. */
  onShow?: (place: Place) => void;
  children: ReactNode;
};

export function Editor(props: EditorProps & { latest: Opened }) {
  const { kind, latest, template, onShow, children } = props;
  const navigate = useNavigate();
  const file = useSaving(kind, latest);
  const { base, data, unsaved, conflict } = file;
  const { isCurrent, ...findings } = useFindings(kind, base.file, data, template);
  const [copying, setCopying] = useState<{ onDisk: boolean }>();
  const isInvalid = isCurrent && findings.problems.some(({ severity }) => severity === "error");

  const draft: Draft = {
    ...findings,
    kind,
    file: base.file,
    data,
    update: file.update,
    set: (place, value) =>
      file.update(
        (old) => withValue(old, place, value),
        typeof value === "object" ? undefined : place.join(),
      ),
  };

  function save(then?: () => void) {
    if (isInvalid) toast.error("Not saved. Fix the errors first.");
    else if (!file.busy) file.save(then);
  }

  function run() {
    const query = new URLSearchParams(template ? { template } : {});
    query.set(kind, referenceOf(kind, base.file, data));
    const go = () => navigate(`/launch?${query}`, { state: { settled: true } });
    if (unsaved) save(go);
    else go();
  }

  useHotkeys("mod+s", () => unsaved && save(), { preventDefault: true, enableOnFormTags: true });
  useHotkeys("mod+z", () => file.undo?.(), { preventDefault: true });
  useHotkeys("mod+shift+z", () => file.redo?.(), { preventDefault: true });

  return (
    <DraftContext value={draft}>
      <Page
        title={stemOf(base.file)}
        parent={{ to: KINDS[kind].url, label: KINDS[kind].title }}
        className="max-w-5xl"
        badges={
          <>
            {base.built_in && <Badge>Built in</Badge>}
            {unsaved && <Badge tone="warn">Unsaved</Badge>}
          </>
        }
        actions={
          <>
            <div className="flex">
              <IconButton icon={Undo2} label="Undo" disabled={!file.undo} onClick={file.undo} />
              <IconButton icon={Redo2} label="Redo" disabled={!file.redo} onClick={file.redo} />
              <IconButton
                icon={CopyPlus}
                label={`Duplicate ${kind}`}
                onClick={() => setCopying({ onDisk: true })}
              />
              <DeleteButton kind={kind} opened={base} />
            </div>
            <Button icon={Play} disabled={isInvalid} onClick={run}>
              {unsaved ? "Save and run" : "Run"}
            </Button>
            <Button
              variant="primary"
              disabled={!unsaved || isInvalid}
              busy={file.busy}
              onClick={() => save()}
            >
              Save
            </Button>
          </>
        }
      >
        {file.isBehind && (
          <Callout tone="warn">
            {base.path} has changed on disk. When you save, you can choose which version to keep.
          </Callout>
        )}
        {base.built_in && (
          <Callout>
            This {kind} is built in. Saving writes your own copy to {base.path}, which then takes
            its place.
          </Callout>
        )}
        {children}
        <ProblemList onShow={onShow} />
      </Page>
      <LeaveGuard unsaved={unsaved} save={save} />
      {conflict && (
        <ConflictDialog
          path={base.path}
          onDisk={Boolean(conflict.theirs)}
          onClose={file.dismissConflict}
          onTakeTheirs={() => conflict.theirs && file.load(conflict.theirs)}
          onOverwrite={() => file.save(undefined, conflict.theirs?.version)}
          onCopy={() => {
            setCopying({ onDisk: Boolean(conflict.theirs) });
            file.dismissConflict();
          }}
        />
      )}
      {copying && (
        <NameDialog
          kind={kind}
          original={{ file: base.file, data, ...copying }}
          onClose={() => setCopying(undefined)}
        />
      )}
    </DraftContext>
  );
}
