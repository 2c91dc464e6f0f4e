"""Puts a pause of an exact length into the caller's sentence."""

import hashlib
from itertools import pairwise

import numpy as np

from voxarena.audio.clip import Clip
from voxarena.audio.sound import Sound

_DIP_MS = 40


def joined(first: Clip, second: Clip, pause_ms: float) -> Clip:
    """The pause runs from the first one's last speech to the second one's first."""
    rate, end_ms, start_ms = first.sound.rate, first.speech[-1][1], second.speech[0][0]
    parts = [
        first.sound.between(0, end_ms).samples,
        np.zeros(round(pause_ms * rate / 1000), np.float32),
        second.sound.at_rate(rate).between(start_ms, second.sound.duration_ms).samples,
    ]
    shift_ms = end_ms + pause_ms - start_ms
    later = [(start + shift_ms, end + shift_ms) for start, end in second.speech]
    origin = first.origin
    if second.origin != origin:
        digest = hashlib.sha256((origin.sha256 + second.origin.sha256).encode()).hexdigest()
        origin = origin.model_copy(update={"sha256": digest})
    return Clip(Sound(np.concatenate(parts), rate), [*first.speech, *later], origin)


def parted(clip: Clip, at_ms: float | None, pause_ms: float) -> Clip | None:
    """None if there is no speech on one side of `at_ms`."""
    cut_ms = at_ms or _natural_break_ms(clip)
    before = [(start, min(end, cut_ms)) for start, end in clip.speech if start < cut_ms]
    after = [(max(start, cut_ms), end) for start, end in clip.speech if end > cut_ms]
    if not before or not after:
        return None
    first, second = (Clip(clip.sound, speech, clip.origin) for speech in (before, after))
    return joined(first, second, pause_ms)


def _natural_break_ms(clip: Clip) -> float:
    """The longest pause that it has, else the quietest moment in its middle third."""
    if gaps := [(later[0] - earlier[1], later[0]) for earlier, later in pairwise(clip.speech)]:
        return max(gaps)[1]
    start, end = clip.speech[0]
    third = (end - start) / 3

    def loudness(ms: float) -> float:
        return float(
            np.square(clip.sound.between(ms - _DIP_MS / 2, ms + _DIP_MS / 2).samples).sum()
        )

    return float(min(np.arange(start + third, end - third, _DIP_MS / 4), key=loudness))
