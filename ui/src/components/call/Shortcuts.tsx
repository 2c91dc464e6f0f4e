import { Keyboard } from "lucide-react";
import { useState } from "react";
import { useKey } from "@/lib/call/useKey";
import { Kbd } from "../Badge";
import { IconButton } from "../Button";
import { Dialog } from "../Dialog";

export function Shortcuts({ keys }: { keys: [string[], string][] }) {
  const [open, setOpen] = useState(false);
  useKey("shift+slash", () => setOpen(true));
  return (
    <>
      <IconButton
        icon={Keyboard}
        label="Shortcuts (?)"
        className="max-md:hidden"
        onClick={() => setOpen(true)}
      />
      <Dialog
        open={open}
        onClose={() => setOpen(false)}
        title="Shortcuts"
        description="On the timeline, pinch or Ctrl and scroll to zoom; Shift and scroll to move."
      >
        <dl className="divide-y">
          {keys.map(([pressed, meaning]) => (
            <div key={meaning} className="flex items-center justify-between py-2">
              <dt>{meaning}</dt>
              <dd className="flex gap-1">
                {pressed.map((key) => (
                  <Kbd key={key}>{key}</Kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
      </Dialog>
    </>
  );
}
