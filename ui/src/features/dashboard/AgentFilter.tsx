import { ToggleGroup } from "radix-ui";
import type { Contender } from "./contenders";
import { Swatch } from "./Swatch";

type Props = { contenders: Contender[]; hidden: string[]; onChange: (hidden: string[]) => void };

/** The charts' legend, too. */
export function AgentFilter({ contenders, hidden, onChange }: Props) {
  const ids = contenders.map(({ id }) => id);
  return (
    <ToggleGroup.Root
      type="multiple"
      aria-label="Agents shown"
      value={ids.filter((id) => !hidden.includes(id))}
      onValueChange={(shown) => onChange(ids.filter((id) => !shown.includes(id)))}
      className="flex min-w-0 flex-wrap gap-1.5"
    >
      {contenders.map(({ id, label, colour }) => (
        <ToggleGroup.Item
          key={id}
          value={id}
          className="flex h-7 max-w-56 items-center gap-1.5 rounded-full border px-2.5 font-medium text-xs hover:bg-hover data-[state=off]:border-dashed data-[state=off]:text-faint"
        >
          <Swatch colour={hidden.includes(id) ? undefined : colour} />
          <span className="truncate">{label}</span>
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
