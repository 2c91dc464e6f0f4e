"""The mean of the turns' differences, and its interval: Welch's, with calls as the units."""

import math
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from statistics import NormalDist, fmean

from voxarena.core.limits import MAX_CALLS_PER_BATCH
from voxarena.scoring.statistics.distributions import satterthwaite, t_quantile
from voxarena.scoring.statistics.intervals import RESOLUTION_MS

_POWER = 0.8

Takes = dict[int, float]
"""One turn's values, by the position of the call."""


@dataclass(frozen=True)
class PairedTurn:
    script: str
    id: str
    reference: Takes
    candidate: Takes

    @property
    def means(self) -> tuple[float, float]:
        return fmean(self.reference.values()), fmean(self.candidate.values())

    @property
    def difference(self) -> float:
        reference, candidate = self.means
        return candidate - reference

    @property
    def repeats(self) -> int:
        return min(len(self.reference), len(self.candidate))


class Contrast:
    """Every turn must have two values a side. `tail` is the chance of a miss at each end."""

    def __init__(self, turns: list[PairedTurn], tail: float, *, is_rate: bool) -> None:
        self._tail, self._is_rate = tail, is_rate
        self.difference = fmean(turn.difference for turn in turns)
        self._parts: list[tuple[float, int]] = []
        self._calls = 0
        self._values = sum(turn.repeats for turn in turns)
        scripts: dict[str, list[PairedTurn]] = defaultdict(list)
        for turn in turns:
            scripts[turn.script].append(turn)
        for own in scripts.values():
            sides = [turn.reference for turn in own], [turn.candidate for turn in own]
            parts = [_variance(side, len(turns), is_rate) for side in sides]
            self._parts += parts
            self._calls += min(freedom for _, freedom in parts) + 1

    def interval(self) -> tuple[float, float]:
        difference, margin = self.difference, self._margin()
        wide = max(margin, self._unseen())
        # Allowing for failures that were never seen widens the interval, but undoes no finding.
        low = difference - (margin if difference > margin else wide)
        high = difference + (margin if difference < -margin else wide)
        return (max(low, -1), min(high, 1)) if self._is_rate else (low, high)

    def more_calls(self, min_effect: float) -> int | None:
        """To find the difference seen, or `min_effect` if that is larger, four times in five."""
        if max(map(abs, self.interval())) <= min_effect:
            return 0
        target = max(abs(self.difference), min_effect)

        def is_enough(more: int) -> bool:
            growth = 1 + more / self._calls
            return max(self._margin(growth, _POWER), self._unseen(growth)) < target

        more = bisect_left(range(MAX_CALLS_PER_BATCH + 1), True, lo=1, key=is_enough)
        return more if more <= MAX_CALLS_PER_BATCH else None

    def _margin(self, growth: float = 1, power: float = 0.5) -> float:
        parts = [(part / growth, round((df + 1) * growth) - 1) for part, df in self._parts]
        freedom = satterthwaite(parts)
        reach = t_quantile(1 - self._tail, freedom) + t_quantile(power, freedom)
        # Calls that agree exactly have no variance, yet a rate moves only in whole turns.
        resolution = 1 / (self._values * growth) if self._is_rate else RESOLUTION_MS
        return max(reach * math.sqrt(sum(part for part, _ in parts)), resolution)

    def _unseen(self, growth: float = 1) -> float:
        """The failure rate that a clean record of this length can hide: Wilson's bound."""
        squared = NormalDist().inv_cdf(self._tail) ** 2
        return squared / (self._values * growth + squared) if self._is_rate else 0


def _variance(side: list[Takes], paired_turns: int, is_rate: bool) -> tuple[float, int]:
    """What one side's calls of one script add, and its degrees of freedom.

    This is the CR2 sandwich. With no value missing it is the variance of the calls' means.
    """
    pulls: dict[int, float] = defaultdict(float)
    independent = 0.0
    for takes in side:
        mean, count = fmean(takes.values()), len(takes)
        for call, value in takes.items():
            pull = (value - mean) / math.sqrt(count * (count - 1)) / paired_turns
            pulls[call] += pull
            independent += pull**2
    clustered = math.fsum(pull**2 for pull in pulls.values())
    # Calls that fail different turns often tie on their totals, and that is no steadiness.
    return max(clustered, independent) if is_rate else clustered, len(pulls) - 1
