import type { Turn } from "@/lib/call/run";
import { cn } from "@/lib/cn";
import { ms, percent } from "@/lib/format";

type Stages = NonNullable<Turn["reported_stages"]>;

const STAGES: [key: keyof Stages, name: string, colour: string][] = [
  ["end_of_turn_ms", "End of turn", "bg-series-5"],
  ["recognition_ms", "Recognition", "bg-series-2"],
  ["thinking_ms", "Thinking", "bg-series-3"],
  ["tools_ms", "Tools", "bg-tool"],
  ["synthesis_ms", "Synthesis", "bg-series-1"],
  ["queued_ms", "Queued", "bg-faint"],
];

type Props = { title: string; stages: Stages | null | undefined; className?: string };

/** Where the time to answer went. The agent says so itself: the recording cannot show it. */
export function StageShares({ title, stages, className }: Props) {
  if (!stages) return null;
  const parts = STAGES.map(([key, name, colour]) => ({ name, colour, spent: stages[key] }));
  const total = parts.reduce((sum, { spent }) => sum + spent, 0);
  return (
    <section aria-label={title} className={cn("flex flex-col gap-2 px-4 py-2.5", className)}>
      <h3 className="text-faint text-xs">{title}, by the agent's own account</h3>
      <div aria-hidden className="flex h-1.5 gap-0.5 overflow-hidden rounded-full">
        {parts.map(
          ({ name, colour, spent }) =>
            spent > 0 && <div key={name} className={colour} style={{ flexGrow: spent }} />,
        )}
      </div>
      <dl className="flex flex-wrap gap-x-6 gap-y-1 text-xs">
        {parts.map(({ name, colour, spent }) => (
          <div key={name} className="flex gap-1.5">
            <dt className="flex items-center gap-1.5 text-muted">
              <span className={cn("size-2 rounded-full", colour)} />
              {name}
            </dt>
            <dd className="font-medium tabular-nums">{ms(spent)}</dd>
            <dd className="text-faint tabular-nums">{percent(total ? spent / total : null)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
