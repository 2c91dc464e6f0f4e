import { Plus } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { Schemas } from "@/api/client";
import { Button } from "@/components/Button";
import { groupedProviders } from "@/lib/providers";

type Props = { providers: Schemas["ProviderView"][]; onPick: (name: string) => void };

export function ProviderMenu({ providers, onPick }: Props) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button size="sm" icon={Plus}>
          Add an agent
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="z-30 max-h-(--radix-dropdown-menu-content-available-height) w-80 overflow-y-auto rounded-lg border bg-raised p-1 shadow-pop"
        >
          {groupedProviders(providers).map(([title, members]) => (
            <DropdownMenu.Group key={title}>
              <DropdownMenu.Label className="px-2 pt-2 pb-1 font-medium text-faint text-xs">
                {title}
              </DropdownMenu.Label>
              {members.map(({ name, label, key_set }) => (
                <DropdownMenu.Item
                  key={name}
                  textValue={label}
                  className="flex h-8 cursor-pointer items-center gap-2 rounded px-2 outline-none data-highlighted:bg-active"
                  onSelect={() => onPick(name)}
                >
                  <span className="flex-1 truncate">{label}</span>
                  {!key_set && <span className="text-faint text-xs">Needs a key</span>}
                </DropdownMenu.Item>
              ))}
            </DropdownMenu.Group>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
