// biome-ignore-all lint/suspicious/noArrayIndexKey: a finished run's checks and calls never move.
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { type Check, type Run, runPath, type Turn } from "@/lib/call/run";
import { count, dollars, ms, plural } from "@/lib/format";
import { CheckRow } from "./CheckRow";
import { type OnQuotation, RulingNote } from "./RulingNote";
import { StageShares } from "./StageShares";
import { ToolUse } from "./ToolUse";

/** The judge's own note shows it, with its quotations. */
export const isRuled = ({ name, status }: Check) =>
  status !== "error" && /^(judge|evaluation)\./.test(name);

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="flex flex-col gap-1 px-4 py-2.5">
      <h3 className="text-faint text-xs">{title}</h3>
      {children}
    </div>
  );
}

type Props = { run: Run; turn: Turn; onQuotation: OnQuotation };

export function TurnDetail({ run, turn, onQuotation }: Props) {
  const checks = turn.checks.filter((check) => check.scope === "turn" && !isRuled(check));
  const rulings = turn.rulings.filter((ruling) => ruling.scope === "turn");
  const id = turn.utterance_id;
  const figures = {
    "First audio": ms(turn.time_to_first_audio_ms),
    Answer: ms(turn.time_to_answer_ms),
    "Barge-in stop": ms(turn.interruption_stop_latency_ms),
    "Silent lead": ms(turn.silence_padding_ms),
    "Dead air": ms(turn.dead_air_ms),
    Cost: dollars(turn.cost_usd),
  };
  return (
    <aside aria-label="This turn" className="min-w-0 divide-y overflow-y-auto rounded-lg border">
      <div className="flex h-10 items-center justify-between gap-2 px-4">
        <h2 className="truncate font-medium">Turn {id}</h2>
        {turn.audio_output_path && (
          <a
            href={`/api${runPath(run)}/turns/${encodeURIComponent(id)}/audio`}
            download={`${run.run_id}_${id}_response.wav`}
            className="flex shrink-0 items-center gap-1 text-muted text-xs hover:text-ink"
          >
            <Download className="size-3" /> Reply
          </a>
        )}
      </div>
      <dl className="grid grid-cols-3 gap-2 px-4 py-2.5">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt className="text-faint text-xs">{name}</dt>
            <dd className="tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      <StageShares title="Time to answer" stages={turn.reported_stages} />
      <Part title="Checks">
        {checks.length === 0 && <p className="text-muted">Nothing was checked.</p>}
        {checks.map((check, index) => (
          <CheckRow key={`${id}-${index}`} check={check} />
        ))}
      </Part>
      {rulings.length > 0 && (
        <Part title="The judge">
          <ul className="flex flex-col gap-2">
            {rulings.map((ruling, index) => (
              <RulingNote key={index} ruling={ruling} turn={turn} onPlay={onQuotation} />
            ))}
          </ul>
        </Part>
      )}
      {turn.transcript_input && (
        <Part title="What the agent heard">
          <p dir="auto" className="wrap-anywhere">
            {turn.transcript_input}
          </p>
          {turn.caller_words != null && (
            <p className="text-faint text-xs">
              {plural(turn.caller_word_errors ?? 0, "error")} in {count(turn.caller_words)} words
            </p>
          )}
        </Part>
      )}
      {turn.tool_calls.map((call, index) => (
        <Part key={index} title="Tool call">
          <ToolUse call={call} />
        </Part>
      ))}
    </aside>
  );
}
