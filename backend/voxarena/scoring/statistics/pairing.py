"""The figures that a comparison rules on, and each turn's values of them on both sides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from voxarena.core.estimates import ComparedMetric
from voxarena.core.sample import CallSample, TurnSample
from voxarena.scoring.statistics.alignment import ScriptPair
from voxarena.scoring.statistics.contrast import PairedTurn, Takes


@dataclass(frozen=True)
class Figure:
    metric: ComparedMetric
    read: Callable[[CallSample, TurnSample], float | None]
    is_rate: bool = True

    def harm(self, change: float) -> float:
        # Rounded, so that exactly five points is not a hair over five.
        return round(-change if self.is_rate else change, 9)

    def shown(self, value: float) -> float:
        return round(value, 4 if self.is_rate else 1) + 0.0


TTFA = Figure("average_ttfa_ms", lambda c, t: t.ttfa_ms if c.trusted else None, is_rate=False)
PASSES = Figure("pass_rate", lambda c, t: t.passed if c.trusted or not t.timed else None)
TOOLS = Figure("tool_call_accuracy_rate", lambda _, turn: turn.tool_correct)
ANSWERS = Figure("pass_rate", lambda _, turn: turn.answered)


def pair_turns(
    figure: Figure,
    pairs: list[ScriptPair],
    reference: Sequence[CallSample],
    candidate: Sequence[CallSample],
) -> list[PairedTurn]:
    before, now = _takes(figure.read, reference), _takes(figure.read, candidate)
    return [
        PairedTurn(pair.candidate, turn, before[pair.reference, turn], now[pair.candidate, turn])
        for pair in pairs
        for turn in pair.turn_ids
        if (pair.reference, turn) in before and (pair.candidate, turn) in now
    ]


def _takes(
    read: Callable[[CallSample, TurnSample], float | None], calls: Sequence[CallSample]
) -> dict[tuple[str, str], Takes]:
    takes: dict[tuple[str, str], Takes] = {}
    for position, call in enumerate(calls):
        # A simulated call gives one value, the mean of its turns.
        values: dict[str, list[float]] = {}
        for turn in call.turns:
            if (value := read(call, turn)) is not None:
                values.setdefault(turn.paired_as, []).append(value)
        for turn_id, own in values.items():
            takes.setdefault((call.script, turn_id), {})[position] = fmean(own)
    return takes


def with_tools(pairs: list[ScriptPair], *sides: Sequence[CallSample]) -> list[ScriptPair]:
    """The turns that count on either side, so that a needless new call is seen."""
    before, now = (_takes(lambda _, t: t.counts_for_tool_accuracy or None, side) for side in sides)
    narrowed = [
        ScriptPair(
            pair.reference,
            pair.candidate,
            [
                t
                for t in pair.turn_ids
                if (pair.reference, t) in before or (pair.candidate, t) in now
            ],
        )
        for pair in pairs
    ]
    return [pair for pair in narrowed if pair.turn_ids]
