"""A recording's outline: enough to draw it, at a thousandth of its size."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from voxarena.core.errors import FileError

MAX_PEAKS = 200_000

_FINEST_MS = 10
_PEAKS_PER_READ = 1_000
_FULL_SCALE = 2**15


@dataclass(frozen=True)
class Outline:
    duration_ms: float
    step_ms: float
    channels: list[bytes]
    """For each step, the largest sample in it: 0 is digital silence and 255 is full scale."""


def outline_of(path: Path) -> Outline:
    """Reads a piece at a time, so a call of hours needs no more memory than a short one."""
    try:
        with soundfile.SoundFile(path) as file:
            rate, frames = file.samplerate, file.frames
            step = max(math.ceil(rate * _FINEST_MS / 1000), math.ceil(frames / MAX_PEAKS))
            channels = [bytearray() for _ in range(file.channels)]
            while len(block := file.read(step * _PEAKS_PER_READ, "int16", always_2d=True)):
                starts = np.arange(0, len(block), step)
                for peaks, samples in zip(channels, block.T, strict=True):
                    largest = np.maximum.reduceat(np.abs(samples, dtype=np.int32), starts)
                    peaks.extend(np.ceil(largest * 255 / _FULL_SCALE).astype(np.uint8).tobytes())
    except soundfile.LibsndfileError as error:
        raise FileError(path, "the recording is missing or damaged") from error
    return Outline(frames * 1000 / rate, step * 1000 / rate, [bytes(each) for each in channels])
