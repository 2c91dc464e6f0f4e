// biome-ignore-all lint/suspicious/noArrayIndexKey: a finished run's rulings never move.
import { Scale } from "lucide-react";
import { LinkButton } from "@/components/Button";
import { Card } from "@/components/Page";
import { Empty } from "@/components/States";
import type { Run } from "@/lib/call/run";
import { count, dollars, plural } from "@/lib/format";
import { type OnQuotation, RulingNote } from "./RulingNote";

/** All that the judge said, the whole call first, and within each part its objections first. */
export function Verdicts({ run, onPlay }: { run: Run; onPlay: OnQuotation }) {
  const { judge, turns, metrics } = run;
  const parts = [
    ...turns.map((turn) => ({ turn, scope: "call", title: "The whole call" })),
    ...turns.map((turn) => ({ turn, scope: "turn", title: `Turn ${turn.utterance_id}` })),
  ]
    .map((part) => ({
      ...part,
      rulings: part.turn.rulings
        .filter((ruling) => ruling.scope === part.scope)
        .sort((one, other) => Number(one.passed) - Number(other.passed)),
    }))
    .filter((part) => part.rulings.length > 0);

  if (!judge || parts.length === 0) {
    return (
      <Card flush>
        <Empty
          icon={Scale}
          title="There are no verdicts"
          action={<LinkButton to="/settings">Judge settings</LinkButton>}
        >
          {judge?.message ?? "No judge has ruled on this call."}
        </Empty>
      </Card>
    );
  }
  const all = parts.flatMap((part) => part.rulings);
  const cached = judge.requests === 0 && judge.cached_requests > 0;
  return (
    <Card
      flush
      title={`Verdicts of ${judge.model}`}
      description={[
        `${count(all.filter((ruling) => ruling.passed).length)} of ${plural(all.length, "verdict")} in favour`,
        cached ? "from the cache" : metrics.judge_cost_usd && dollars(metrics.judge_cost_usd),
        "advice fails no turn",
      ]
        .filter(Boolean)
        .join(" · ")}
    >
      <div className="divide-y">
        {parts.map(({ title, turn, rulings }) => (
          <section
            key={title}
            aria-label={title}
            className="grid gap-x-4 gap-y-2 px-4 py-3 md:grid-cols-[8rem_1fr]"
          >
            <h3 className="wrap-anywhere font-medium text-muted text-xs leading-5">{title}</h3>
            <ul className="grid min-w-0 gap-x-8 gap-y-3 xl:grid-cols-2">
              {rulings.map((ruling, index) => (
                <RulingNote key={index} ruling={ruling} turn={turn} onPlay={onPlay} />
              ))}
            </ul>
          </section>
        ))}
      </div>
    </Card>
  );
}
