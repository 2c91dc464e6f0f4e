import numpy as np

from voxarena.audio.sound import Sound

_BELOW_PEAK_DB = 45
_MARGIN_MS = 20


def trim_silence(sound: Sound) -> Sound:
    """Cut the quiet ends off synthetic speech, which has no noise floor to confuse them with."""
    level = np.abs(sound.samples)
    audible = np.flatnonzero(level > level.max(initial=0) * 10 ** (-_BELOW_PEAK_DB / 20))
    if not len(audible):
        return Sound(sound.samples[:0], sound.rate)
    first_ms, last_ms = audible[[0, -1]] * 1000 / sound.rate
    return sound.between(first_ms - _MARGIN_MS, last_ms + _MARGIN_MS)
