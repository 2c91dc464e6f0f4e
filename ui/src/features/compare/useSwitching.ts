import { useEffect, useMemo, useRef, useState } from "react";
import { toast } from "sonner";
import { type Failure, failuresIn, momentOf, stretchOf, turnAt } from "@/lib/call/moments";
import { Player } from "@/lib/call/Player";
import type { Run, Turn } from "@/lib/call/run";
import { useKey } from "@/lib/call/useKey";
import { usePlayer } from "@/lib/call/usePlayer";
import { useUrlState } from "@/lib/useUrlState";
import type { Row } from "./align";
import { otherThan, type Pair, SLOTS, type Slot } from "./slots";

const LAST_WORDS_MS = 400;

/** Within the question, the same word. After it, just before its end, so that the wait is heard. */
function counterpart(at: number, from: Turn | undefined, to: Turn): number {
  const start = to.start_ms ?? 0;
  const into = Math.max(0, at - (from?.start_ms ?? at));
  return Math.max(start, Math.min(start + into, (to.caller_end_ms ?? 0) - LAST_WORDS_MS));
}

/** Two players, of which one is heard, and the other waits at the same turn. */
export function useSwitching(runs: Pair<Run>, rows: Row[]) {
  const [players] = useState(() => ({ a: new Player(), b: new Player() }));
  const [link, update] = useUrlState({ hear: "a", turn: "" });
  const [heard, setHeard] = useState<Slot>(link.hear === "b" ? "b" : "a");
  const played = useRef<Failure>(undefined);
  const player = players[heard];
  const id = usePlayer(player, (now) => turnAt(runs[heard], now.anchor)?.utterance_id);
  const current = rows.find((row) => row.id === id);

  const actions = useMemo(() => {
    function actionsOf(slot: Slot) {
      function take() {
        players[otherThan(slot)].pause();
        setHeard(slot);
        return players[slot];
      }
      return {
        onSeek(at: number) {
          const resume = players[otherThan(slot)].playing;
          take().seek(at);
          if (resume) players[slot].play();
        },
        onTurn(turn: Turn) {
          const stretch = stretchOf(runs[slot], turn);
          if (stretch) take().play(stretch);
        },
        onFailure(failure: Failure) {
          played.current = failure;
          take().play(momentOf(runs[slot], failure));
        },
      };
    }
    return { a: actionsOf("a"), b: actionsOf("b") };
  }, [runs, players]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a link is followed once, on arrival.
  useEffect(() => {
    const start = rows.find((row) => row.id === link.turn)?.[heard]?.start_ms;
    if (start != null) player.seek(start);
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `update` is new on every render.
  useEffect(() => {
    const idle = otherThan(heard);
    const start = current?.[idle]?.start_ms;
    if (start != null) players[idle].seek(start);
    const page = location.pathname;
    const write = () => location.pathname === page && update({ hear: heard, turn: current?.id });
    const timer = setTimeout(write, 250);
    return () => clearTimeout(timer);
  }, [current, heard, players]);

  function hear(slot: Slot) {
    if (slot === heard) return;
    const [next, turn] = [players[slot], current?.[slot]];
    const whole = turn && stretchOf(runs[slot], turn);
    if (!runs[slot].audio_path || (current && !whole)) {
      toast(
        `Run ${slot.toUpperCase()} has no recording${current ? ` of turn ${current.id}` : ""}.`,
      );
      return;
    }
    const { playing, stretch, position, rate } = player;
    player.pause();
    next.setRate(rate);
    next.seek(turn ? counterpart(position, current?.[heard], turn) : 0, stretch && whole);
    if (playing) next.play();
    setHeard(slot);
  }
  useKey("x", () => hear(otherThan(heard)));

  function step(by: 1 | -1) {
    const spoken = rows.filter((row) => SLOTS.some((slot) => row[slot]?.start_ms != null));
    const row = spoken[(current ? spoken.indexOf(current) : -1) + by];
    const slot = row?.[heard]?.start_ms == null ? otherThan(heard) : heard;
    if (row) actions[slot].onSeek(row[slot]?.start_ms ?? 0);
  }

  function replay() {
    const turn = current?.[heard] ?? runs[heard].turns[0];
    if (turn) actions[heard].onTurn(turn);
  }

  useKey("f", () => {
    const failures = rows.flatMap((row, index) =>
      SLOTS.flatMap((slot) =>
        (row[slot] ? failuresIn(row[slot]) : []).map((failure) => ({ index, slot, failure })),
      ),
    );
    const here = current ? rows.indexOf(current) : 0;
    const last = failures.findIndex(
      ({ index, failure }) => index === here && failure.check === played.current?.check,
    );
    const ahead = last < 0 ? failures.find(({ index }) => index >= here) : failures[last + 1];
    const next = ahead ?? failures[0];
    if (next) actions[next.slot].onFailure(next.failure);
  });

  return { players, heard, current, actions, hear, step, replay };
}

export type Switching = ReturnType<typeof useSwitching>;
