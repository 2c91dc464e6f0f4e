import { Button } from "@/components/Button";
import { Dialog } from "@/components/Dialog";

type Props = {
  path: string;
  /** False if the file has gone, or can no longer be read. */
  onDisk: boolean;
  onCopy: () => void;
  onTakeTheirs: () => void;
  onOverwrite: () => void;
  onClose: () => void;
};

export function ConflictDialog({
  path,
  onDisk,
  onCopy,
  onTakeTheirs,
  onOverwrite,
  onClose,
}: Props) {
  const ways = [
    { action: "Save as a copy", effect: "Both versions are kept.", onClick: onCopy, safe: true },
    { action: "Load the file", effect: "Your changes here are dropped.", onClick: onTakeTheirs },
    { action: "Overwrite", effect: "The values changed on disk are lost.", onClick: onOverwrite },
  ];
  const fate = onDisk ? "was changed" : "was deleted or broken";
  return (
    <Dialog
      open
      onClose={onClose}
      title="The file changed on disk"
      description={`${path} ${fate} after you opened it, so nothing was saved.`}
    >
      <div className="flex flex-col gap-2">
        {ways.slice(0, onDisk ? undefined : 1).map(({ action, effect, onClick, safe }) => (
          <div key={action} className="flex items-center gap-3">
            <Button variant={safe ? "primary" : "secondary"} className="w-32" onClick={onClick}>
              {action}
            </Button>
            <span className="text-muted">{effect}</span>
          </div>
        ))}
        <Button variant="ghost" className="mt-2 self-end" onClick={onClose}>
          Keep editing
        </Button>
      </div>
    </Dialog>
  );
}
