"""Takes each voice out of the other's channel."""

from dataclasses import dataclass

from voxarena.analysis.leak import Leak, find_leak
from voxarena.analysis.remnant import cover_remnant
from voxarena.audio.sound import Samples

# Crosstalk on the wire and an echo in the room arrive far apart.
_MOST_PATHS = 2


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
    first, second = (
        Voice(own[side], cover_remnant(own[side], own[1 - side], leaks[side], rate), leaks[side])
        for side in (0, 1)
    )
    return first, second
