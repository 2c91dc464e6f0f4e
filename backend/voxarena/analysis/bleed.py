"""Takes each voice out of the other's channel."""

from dataclasses import dataclass, replace

from voxarena.analysis.leak import Leak, find_leak
from voxarena.analysis.remnant import cover_remnant
from voxarena.audio.sound import Samples

# Crosstalk and a room's echo arrive far apart, and each blurs the other's fit.
_MOST_PATHS = 3
_ACROSS_A_ROOM_S = 0.03
_LOUDEST_ECHO = 10 ** (-15 / 10)


@dataclass(frozen=True)
class Voice:
    samples: Samples
    """Less the other voice."""
    for_detection: Samples
    """Also without what could not be subtracted. Not for listening."""
    leaks: list[Leak]


def separate(left: Samples, right: Samples, rate: int) -> tuple[Voice, Voice]:
    """A channel into which nothing leaks is given back as it is."""
    raw, own = (left, right), [left, right]
    leaks: tuple[list[Leak], list[Leak]] = [], []
    for _ in range(_MOST_PATHS):
        found = {side: find_leak(own[1 - side], own[side], rate) for side in (0, 1)}
        if not any(found.values()):
            break
        for side, leak in found.items():
            leaks[side].extend([leak] if leak else [])
        # Subtracting a channel that has bleed of its own leaves an echo, which each round weakens.
        for side in (0, 1, 0, 1) if all(leaks) else (0, 1):
            own[side] = raw[side] - sum(leak.of(own[1 - side]) for leak in leaks[side])
    covered = [
        cover_remnant(
            own[side], own[1 - side], leaks[side] or _way_back(leaks[1 - side], rate), rate
        )
        for side in (0, 1)
    ]
    return Voice(own[0], covered[0], leaks[0]), Voice(own[1], covered[1], leaks[1])


def _way_back(leaks: list[Leak], rate: int) -> list[Leak]:
    """Two microphones in one room hear each other, though one way may be all echo, with no path."""
    across = [leak for leak in leaks if 0 < leak.lag < _ACROSS_A_ROOM_S * rate]
    return [replace(leak, gain=_LOUDEST_ECHO) for leak in across[:1]]
