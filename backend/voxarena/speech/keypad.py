"""A telephone's keys, as DTMF tones."""

from collections.abc import Iterator

import numpy as np

from voxarena.audio.sound import Sound
from voxarena.core.events import Span

_RATE = 48_000
_KEYS = "123A456B789C*0#D"
_ROWS_HZ = (697, 770, 852, 941)
_COLUMNS_HZ = (1209, 1336, 1477, 1633)
_LEVEL = 0.25
# Whole frames, so that a key's message can leave with the last frame of its tone.
_TONE_MS = 100
_GAP_MS = 100
_COMMA_MS = 500


def presses(keys: str) -> Iterator[tuple[str, Span]]:
    at_ms = _GAP_MS
    for key in keys:
        if key == ",":
            at_ms += _COMMA_MS
        else:
            yield key, (at_ms, at_ms + _TONE_MS)
            at_ms += _TONE_MS + _GAP_MS


def tones(keys: str) -> tuple[Sound, list[Span]]:
    """With each tone's edges, which are known and not detected."""
    pressed = list(presses(keys))
    per_ms = _RATE // 1000
    samples = np.zeros(round(pressed[-1][1][1] + _GAP_MS) * per_ms, np.float32)
    seconds = np.arange(_TONE_MS * per_ms) / _RATE
    for key, (start_ms, end_ms) in pressed:
        row, column = divmod(_KEYS.index(key), len(_COLUMNS_HZ))
        pair = np.sin(2 * np.pi * np.outer((_ROWS_HZ[row], _COLUMNS_HZ[column]), seconds))
        samples[round(start_ms) * per_ms : round(end_ms) * per_ms] = _LEVEL * pair.sum(axis=0)
    return Sound(samples, _RATE), [span for _, span in pressed]
