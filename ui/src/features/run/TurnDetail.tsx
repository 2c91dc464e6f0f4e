// biome-ignore-all lint/suspicious/noArrayIndexKey: a finished run's checks and calls never move.
import { CircleAlert, CircleCheck, CircleMinus, CircleX, Download } from "lucide-react";
import type { ReactNode } from "react";
import { Evidence } from "@/components/call/Evidence";
import { checkName, type Run, runPath, type Turn } from "@/lib/call/run";
import { cn } from "@/lib/cn";
import { dollars, ms } from "@/lib/format";
import { ToolUse } from "./ToolUse";

const STATUSES = {
  pass: [CircleCheck, "text-good", "passed"],
  fail: [CircleX, "text-bad", "failed"],
  error: [CircleAlert, "text-warn", "broke"],
  skipped: [CircleMinus, "text-warn", "skipped"],
} as const;

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="flex flex-col gap-1 px-4 py-2.5">
      <h3 className="text-faint text-xs">{title}</h3>
      {children}
    </div>
  );
}

export function TurnDetail({ run, turn }: { run: Run; turn: Turn }) {
  const id = turn.utterance_id;
  const figures = {
    "First audio": ms(turn.time_to_first_audio_ms),
    Answer: ms(turn.time_to_answer_ms),
    "Barge-in stop": ms(turn.interruption_stop_latency_ms),
    "Silent lead": ms(turn.silence_padding_ms),
    "Longest pause": ms(turn.dead_air_ms),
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
      <Part title="Checks">
        {turn.checks.length === 0 && <p className="text-muted">Nothing was checked.</p>}
        {turn.checks.map((check, index) => {
          const [Icon, colour, word] = STATUSES[check.status];
          return (
            <details key={`${id}-${index}`}>
              <summary className="flex list-none gap-2 rounded">
                <Icon className={cn("mt-0.75 size-3.5 shrink-0", colour)} />
                <span className="wrap-anywhere min-w-0 flex-1">
                  {checkName(check)}
                  <span className="block text-muted text-xs">{check.reason}</span>
                </span>
                <span className="text-faint text-xs leading-5">{word}</span>
              </summary>
              <Evidence check={check} />
            </details>
          );
        })}
      </Part>
      {turn.transcript_input && (
        <Part title="What the agent heard">
          <p dir="auto" className="wrap-anywhere">
            {turn.transcript_input}
          </p>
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
