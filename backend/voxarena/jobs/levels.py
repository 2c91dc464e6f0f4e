import numpy as np
from numpy.typing import NDArray

from voxarena.jobs.protocol import Level

_WINDOW_S = 0.05


def levels_of(frames: NDArray[np.int16], rate: int, after_frames: int) -> list[Level]:
    """Of a stretch of the recording, which has a column for each side."""
    if not len(frames):
        return []
    levels = []
    for window in np.array_split(frames / 32768, max(1, round(len(frames) / rate / _WINDOW_S))):
        after_frames += len(window)
        caller, agent = np.sqrt(np.square(window).mean(axis=0)).round(4)
        levels.append(Level(t_ms=round(after_frames * 1000 / rate, 1), caller=caller, agent=agent))
    return levels
