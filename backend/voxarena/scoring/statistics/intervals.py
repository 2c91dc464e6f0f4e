"""Intervals for one agent's figures, clustered by call."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean, variance

import numpy as np

from voxarena.core.estimates import Interval
from voxarena.scoring.statistics.distributions import (
    binomial_quantile,
    clopper_pearson,
    satterthwaite,
    t_quantile,
)

CONFIDENCE = 0.95
# The line carries 20 ms frames, so a smaller difference may be the harness's own.
RESOLUTION_MS = 20
_TAIL = (1 - CONFIDENCE) / 2


@dataclass(frozen=True)
class Clusters:
    """A figure's values, call by call. Each call has its script's name, and at least one value."""

    calls: list[tuple[str, list[float]]]

    @property
    def values(self) -> list[float]:
        return [value for _, values in self.calls for value in values]

    def mapped(self, change: Callable[[float], float]) -> "Clusters":
        return Clusters([(script, [*map(change, values)]) for script, values in self.calls])

    def variance_of_mean(self) -> tuple[float, float]:
        """With its degrees of freedom. Scripts are strata, once each has been called twice."""
        mean, count = fmean(self.values), len(self.values)
        pulls: dict[str, list[float]] = defaultdict(list)
        for script, values in self.calls:
            pulls[script].append((math.fsum(values) - mean * len(values)) / count)
        strata = list(pulls.values())
        if min(map(len, strata)) < 2:
            strata = [[pull for stratum in strata for pull in stratum]]
        parts = [(len(stratum) * variance(stratum), len(stratum) - 1) for stratum in strata]
        return sum(part for part, _ in parts), satterthwaite(parts)

    def effective_size(self) -> float:
        """How many independent trials these values from 0 to 1 are worth (Korn and Graubard)."""
        rate, count, calls = fmean(self.values), len(self.values), len(self.calls)
        if rate in (0, 1):
            # Nothing shows whether turns fail together, so assume that they do.
            return calls
        spread, freedom = self.variance_of_mean()
        size = min(count, rate * (1 - rate) / spread) if spread else count
        size *= (t_quantile(1 - _TAIL, count - 1) / t_quantile(1 - _TAIL, freedom)) ** 2
        return max(size, calls)


def mean_interval(clusters: Clusters) -> Interval:
    mean = fmean(clusters.values)
    if len(clusters.calls) < 2:
        return _in_ms(mean, None, None)
    spread, freedom = clusters.variance_of_mean()
    margin = max(t_quantile(1 - _TAIL, freedom) * math.sqrt(spread), RESOLUTION_MS)
    return _in_ms(mean, max(0, mean - margin), mean + margin)


def rate_interval(clusters: Clusters) -> Interval:
    rate = fmean(clusters.values)
    if len(clusters.calls) < 2:
        return Interval(estimate=rate, low=None, high=None)
    low, high = clopper_pearson(rate, clusters.effective_size(), _TAIL)
    return Interval(estimate=rate, low=round(low, 4), high=round(high, 4))


def quantile_interval(clusters: Clusters, share: float) -> Interval:
    """Between the order statistics that a sample of the effective size would give."""
    values = clusters.values
    estimate = float(np.quantile(values, share))
    if len(clusters.calls) < 2:
        return _in_ms(estimate, None, None)
    below = clusters.mapped(lambda value: 0.5 if value == estimate else float(value < estimate))
    size = int(below.effective_size())

    def at(rank: int) -> float | None:
        return float(np.quantile(values, rank / (size + 1))) if 1 <= rank <= size else None

    low = at(binomial_quantile(_TAIL, size, share))
    high = at(binomial_quantile(1 - _TAIL, size, share) + 1)
    return _in_ms(estimate, low, high)


def _in_ms(estimate: float, low: float | None, high: float | None) -> Interval:
    return Interval(
        estimate=round(estimate, 1),
        low=None if low is None else round(low, 1),
        high=None if high is None else round(high, 1),
    )
