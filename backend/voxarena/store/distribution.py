"""The spread of several agents' latencies, on one shared axis."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

BINS = 40
_ROUND_STEPS = (1, 2, 2.5, 3, 4, 5, 6, 8, 10)
_SHORTEST_AXIS_MS = 400


@dataclass(frozen=True)
class Distribution:
    min_ms: float
    p5_ms: float
    p25_ms: float
    p50_ms: float
    p75_ms: float
    p95_ms: float
    max_ms: float
    counts: list[int]
    """Turns in each of the equal bins from 0 to the end of the axis."""
    below_axis: int
    beyond_axis: int


def axis_end_ms(agents: list[NDArray[np.float64]]) -> float:
    """A round figure past every agent's p99, so that one stall does not flatten the chart."""
    tails = [float(np.percentile(values, 99)) for values in agents if values.size]
    quarter = max([_SHORTEST_AXIS_MS, *(tail * 1.05 for tail in tails)]) / 4
    magnitude = 10.0 ** math.floor(math.log10(quarter))
    return 4 * next(step * magnitude for step in _ROUND_STEPS if step * magnitude >= quarter)


def distribution_of(values: NDArray[np.float64], end_ms: float) -> Distribution | None:
    if not values.size:
        return None
    low, p5, p25, p50, p75, p95, high = np.percentile(values, [0, 5, 25, 50, 75, 95, 100]).tolist()
    counts = np.histogram(values, BINS, (0, end_ms))[0].tolist()
    below, beyond = int((values < 0).sum()), int((values > end_ms).sum())
    return Distribution(low, p5, p25, p50, p75, p95, high, counts, below, beyond)
