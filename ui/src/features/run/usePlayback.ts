import { useEffect, useMemo, useRef, useState } from "react";
import { isAside } from "@/lib/call/behaviors";
import { type Failure, failuresIn, momentOf, stretchOf, turnAt } from "@/lib/call/moments";
import { Player } from "@/lib/call/Player";
import type { Run, Turn } from "@/lib/call/run";
import { useKey } from "@/lib/call/useKey";
import { usePlayer } from "@/lib/call/usePlayer";
import { useUrlState } from "@/lib/useUrlState";

/** Browsers refuse a page that rewrites its address on every frame. */
const SETTLE_MS = 250;
const QUOTATION_LEAD_MS = 1000;

/** One run's player, what can be asked of it, and its place in the URL. */
export function usePlayback(run: Run) {
  const [player] = useState(() => new Player());
  const [link, update] = useUrlState({ turn: "", t: "", play: "" });
  const opened = useRef({ link, update });
  const played = useRef<Failure>(undefined);
  const failures = useMemo(() => run.turns.flatMap(failuresIn), [run]);
  const current = usePlayer(player, (now) => turnAt(run, now.anchor));

  const actions = useMemo(
    () => ({
      onSeek: (at: number) => player.seek(at),
      onTurn(turn: Turn) {
        const stretch = stretchOf(run, turn);
        if (stretch) player.play(stretch);
      },
      onFailure(failure: Failure) {
        played.current = failure;
        player.play(momentOf(run, failure));
      },
    }),
    [run, player],
  );

  // biome-ignore lint/correctness/useExhaustiveDependencies: a link is followed once, on arrival.
  useEffect(() => {
    const { link, update } = opened.current;
    const turn = run.turns.find((each) => each.utterance_id === link.turn);
    const stretch = turn && stretchOf(run, turn);
    if (link.t && Number.isFinite(Number(link.t))) {
      player.seek(Math.min(Number(link.t), run.duration_ms ?? 0));
    } else if (stretch) player.seek(stretch.from, link.play ? stretch : null);
    if (link.play === "1") {
      player.play();
      update({ play: "" });
    }

    const page = location.pathname;
    let [timer, seen] = [0, `${player.jumps} ${player.playing}`];
    function write() {
      if (location.pathname !== page) return;
      const at = player.anchor;
      const turn = turnAt(run, at);
      if (turn?.start_ms === at) update({ turn: turn.utterance_id, t: "" });
      else update({ turn: "", t: String(Math.ceil(at)) });
    }
    const unsubscribe = player.subscribe(() => {
      const state = `${player.jumps} ${player.playing}`;
      if (state === seen) return;
      seen = state;
      clearTimeout(timer);
      timer = window.setTimeout(write, SETTLE_MS);
    });
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }, []);

  function step(by: 1 | -1) {
    const spoken = run.turns.filter((turn) => turn.start_ms != null);
    const start = spoken[(current ? spoken.indexOf(current) : -1) + by]?.start_ms;
    if (start != null || by < 0) player.seek(start ?? 0);
  }

  function nextFailure() {
    const last = played.current;
    const next =
      last && last.turn === current
        ? failures[failures.findIndex(({ check }) => check === last.check) + 1]
        : failures.find(({ turn }) => (turn.start_ms ?? 0) >= (current?.start_ms ?? 0));
    const failure = next ?? failures[0];
    if (failure) actions.onFailure(failure);
  }
  useKey("f", nextFailure);

  function replay() {
    const turn = current ?? run.turns[0];
    if (turn) actions.onTurn(turn);
  }

  function playFrom(at: number) {
    player.seek(at);
    player.play();
  }

  /** A quotation's time is an estimate, so this starts a little early, and ends with its turn. */
  function playAround(at: number) {
    const turn = run.turns.findLast(
      (each) => !isAside(each.behavior) && (each.start_ms ?? Infinity) <= at,
    );
    const whole = (turn && stretchOf(run, turn)) ?? { from: 0, to: run.greeting?.span[1] ?? at };
    const to = Math.max(whole.to, at + QUOTATION_LEAD_MS);
    player.play({ from: Math.max(whole.from, at - QUOTATION_LEAD_MS), to });
  }

  return { playAround, player, failures, current, actions, step, nextFailure, replay, playFrom };
}

export type Playback = ReturnType<typeof usePlayback>;
