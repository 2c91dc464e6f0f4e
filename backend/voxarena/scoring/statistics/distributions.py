"""The few quantiles that the intervals need. SciPy is slow to import, and one call needs none."""

import math


def t_quantile(share: float, freedom: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, share))


def clopper_pearson(rate: float, size: float, tail: float) -> tuple[float, float]:
    """The exact binomial interval, which also takes a size that is not whole."""
    from scipy.special import betaincinv

    hits, misses = rate * size, (1 - rate) * size
    low = float(betaincinv(hits, misses + 1, tail)) if hits else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - tail)) if misses else 1.0
    return low, high


def binomial_quantile(share: float, size: int, chance: float) -> int:
    """The smallest count at which the distribution reaches that share."""
    from scipy.special import bdtr

    return int((bdtr(range(size + 1), size, chance) < share).sum())


def satterthwaite(parts: list[tuple[float, int]]) -> float:
    """The degrees of freedom of a sum of variances, each given with its own."""
    spread = math.fsum(variance**2 / freedom for variance, freedom in parts)
    if not spread:
        return sum(freedom for _, freedom in parts)
    return math.fsum(variance for variance, _ in parts) ** 2 / spread
