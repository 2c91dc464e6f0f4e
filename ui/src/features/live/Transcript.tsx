import { memo } from "react";
import type { Turn } from "@/lib/call/run";
import { ExchangeRow } from "./ExchangeRow";
import type { Exchange } from "./exchanges";
import { useStickToEnd } from "./useStickToEnd";

type Props = {
  runId: string;
  turns: { id: string; text?: string | null }[];
  exchanges: Exchange[];
  scores: ReadonlyMap<string, Turn>;
  done: boolean;
};

export const Transcript = memo(({ runId, turns, exchanges, scores, done }: Props) => {
  const following = useStickToEnd<HTMLOListElement>();
  const texts = new Map(turns.map((turn) => [turn.id, turn.text]));
  return (
    <ol
      {...following}
      aria-label="Transcript"
      className="@4xl:h-[max(26rem,100dvh-22rem)] h-80 divide-y overflow-y-auto"
    >
      {exchanges.map((exchange) => (
        <ExchangeRow
          key={exchange.turnId ?? ""}
          runId={runId}
          exchange={exchange}
          text={texts.get(exchange.turnId ?? "")}
          score={scores.get(exchange.turnId ?? "")}
          done={done}
        />
      ))}
      {!exchanges.length && (
        <li className="grid h-full place-items-center text-faint">
          {done ? "Nothing was said." : "The conversation appears here as it is spoken."}
        </li>
      )}
    </ol>
  );
});
