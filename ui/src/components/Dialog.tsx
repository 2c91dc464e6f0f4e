import { Dialog as Primitive } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./Button";

export const OVERLAY = "fixed inset-0 z-40 bg-black/40";
export const PANEL =
  "fixed top-[14vh] left-1/2 z-40 max-h-[76vh] w-[min(32rem,calc(100vw-2rem))] -translate-x-1/2 overflow-auto rounded-xl border bg-raised shadow-pop";

type DialogProps = {
  open: boolean;
  onClose: () => void;
  title: string;
  description: ReactNode;
  children: ReactNode;
};

export function Dialog({ open, onClose, title, description, children }: DialogProps) {
  return (
    <Primitive.Root open={open} onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className={OVERLAY} />
        <Primitive.Content className={PANEL}>
          <div className="p-5">
            <Primitive.Title className="font-semibold text-[15px]">{title}</Primitive.Title>
            <Primitive.Description className="wrap-anywhere mt-1 mb-4 text-muted">
              {description}
            </Primitive.Description>
            {children}
          </div>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

type ConfirmProps = Omit<DialogProps, "children"> & {
  action: string;
  busy?: boolean;
  onConfirm: () => void;
};

export function Confirm({ action, busy, onConfirm, ...dialog }: ConfirmProps) {
  return (
    <Dialog {...dialog}>
      <div className="flex justify-end gap-2">
        <Button onClick={dialog.onClose}>Cancel</Button>
        <Button variant="danger" busy={busy} onClick={onConfirm}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
