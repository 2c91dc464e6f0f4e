"""Where the latency charts' marks go. Places across are percentages, so a chart fits any page."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from voxarena.core.manifest import Manifest, TurnResult
from voxarena.core.sample import IMPROVISED, script_names

_STEPS_ACROSS = 5
_BINS_PER_STEP = 10


@dataclass(frozen=True)
class Axis:
    step: float
    steps: int

    @classmethod
    def reaching(cls, highest: float) -> "Axis":
        """From 0, in round steps."""
        least = max(highest, 100) / _STEPS_ACROSS
        power = 10 ** math.floor(math.log10(least))
        step = next(power * each for each in (1, 2, 2.5, 5, 10) if power * each >= least)
        return cls(step, max(1, math.ceil(highest / step)))

    def at(self, value: float) -> float:
        return round(100 * value / (self.step * self.steps), 2)

    @property
    def ticks(self) -> list[float]:
        return [self.step * number for number in range(self.steps + 1)]


@dataclass(frozen=True)
class Timed:
    manifest: Manifest
    turn: TurnResult
    ms: float


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    turns: int
    height: float
    """As a share of the tallest."""


def timed_turns(manifests: Sequence[Manifest]) -> list[Timed]:
    """Only what a pooled latency counts: calls with trustworthy timings."""
    return [
        Timed(call, turn, turn.time_to_first_audio_ms)
        for call in manifests
        if call.metrics.timings_trustworthy
        for turn in call.turns
        if turn.time_to_first_audio_ms is not None
    ]


def histogram(timed: Sequence[Timed], axis: Axis) -> list[Bin]:
    width, last = axis.step / _BINS_PER_STEP, axis.steps * _BINS_PER_STEP - 1
    counts = Counter(min(max(int(each.ms // width), 0), last) for each in timed)
    tallest = max(counts.values(), default=1)
    return [
        Bin(number * width, (number + 1) * width, turns, turns / tallest)
        for number, turns in sorted(counts.items())
    ]


def by_turn(
    agents: Sequence[Sequence[Manifest]],
) -> dict[str, list[list[Timed]]]:
    """For each turn's label, each agent's timings of it."""
    specs = [call.spec for calls in agents for call in calls]
    names = dict(zip((spec.run_id for spec in specs), script_names(specs), strict=True))
    several = len(set(names.values())) > 1
    rows: dict[str, list[list[Timed]]] = defaultdict(lambda: [[] for _ in agents])
    for number, manifests in enumerate(agents):
        for each in timed_turns(manifests):
            script = f"{names[each.manifest.spec.run_id]} / " if several else ""
            turn_id = IMPROVISED if each.manifest.caller else each.turn.utterance_id
            rows[script + turn_id][number].append(each)
    return rows
