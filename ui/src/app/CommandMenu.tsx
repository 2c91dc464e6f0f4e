import { Command } from "cmdk";
import { useNavigate } from "react-router";
import { Kbd } from "@/components/Badge";
import { OVERLAY, PANEL } from "@/components/Dialog";
import { SECTIONS } from "./sections";

type Props = { open: boolean; onOpenChange: (open: boolean) => void };

export function CommandMenu({ open, onOpenChange }: Props) {
  const navigate = useNavigate();
  return (
    <Command.Dialog
      open={open}
      onOpenChange={onOpenChange}
      label="Go to"
      overlayClassName={OVERLAY}
      contentClassName={PANEL}
    >
      <Command.Input
        placeholder="Go to…"
        className="h-11 w-full border-b px-4 outline-none placeholder:text-faint"
      />
      <Command.List className="p-1.5">
        <Command.Empty className="p-4 text-center text-muted">No page has that name.</Command.Empty>
        {SECTIONS.flat().map(({ to, label, icon: Icon, key }) => (
          <Command.Item
            key={to}
            value={label}
            onSelect={() => {
              onOpenChange(false);
              navigate(to);
            }}
            className="flex h-9 cursor-pointer items-center gap-1 rounded-md px-2.5 data-[selected=true]:bg-active"
          >
            <Icon className="mr-1.5 size-4 text-muted" />
            <span className="flex-1">{label}</span>
            <Kbd>G</Kbd>
            <Kbd>{key.toUpperCase()}</Kbd>
          </Command.Item>
        ))}
      </Command.List>
    </Command.Dialog>
  );
}
