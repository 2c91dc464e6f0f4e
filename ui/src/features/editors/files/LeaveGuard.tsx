import { useBeforeUnload, useBlocker, useNavigate } from "react-router";
import { Button } from "@/components/Button";
import { Dialog } from "@/components/Dialog";

type Props = { unsaved: boolean; save: (then: () => void) => void };

/** A navigation whose state is `{settled: true}` has already dealt with the draft. */
export function LeaveGuard({ unsaved, save }: Props) {
  const navigate = useNavigate();
  const blocker = useBlocker(
    ({ currentLocation, nextLocation, historyAction }) =>
      unsaved &&
      currentLocation.pathname !== nextLocation.pathname &&
      !(historyAction === "PUSH" && nextLocation.state?.settled),
  );
  useBeforeUnload((event) => unsaved && event.preventDefault());
  if (blocker.state !== "blocked") return null;
  return (
    <Dialog
      open
      onClose={blocker.reset}
      title="Leave without saving?"
      description="Your changes are not in the file yet."
    >
      <div className="flex flex-wrap justify-end gap-2">
        <Button onClick={blocker.reset}>Keep editing</Button>
        <Button variant="danger" onClick={blocker.proceed}>
          Discard changes
        </Button>
        <Button
          variant="primary"
          onClick={() => {
            blocker.reset();
            save(() => navigate(blocker.location, { state: { settled: true } }));
          }}
        >
          Save and leave
        </Button>
      </div>
    </Dialog>
  );
}
