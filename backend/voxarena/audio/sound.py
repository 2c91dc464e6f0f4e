from dataclasses import dataclass
from typing import Self

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

_FULL_SCALE = 32768


def from_pcm(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(_FULL_SCALE)


@dataclass(frozen=True, eq=False)
class Sound:
    """Mono audio, with samples from -1 to 1."""

    samples: Samples
    rate: int

    @classmethod
    def from_pcm(cls, pcm: bytes, rate: int) -> Self:
        return cls(from_pcm(pcm), rate)

    @property
    def duration_ms(self) -> float:
        return len(self.samples) * 1000 / self.rate

    def pcm(self) -> bytes:
        scaled = np.rint(self.samples * _FULL_SCALE).clip(-_FULL_SCALE, _FULL_SCALE - 1)
        return scaled.astype("<i2").tobytes()

    def at_rate(self, rate: int) -> "Sound":
        if rate == self.rate:
            return self
        return Sound(soxr.resample(self.samples, self.rate, rate), rate)

    def between(self, start_ms: float, end_ms: float) -> "Sound":
        start, end = (max(0, round(ms * self.rate / 1000)) for ms in (start_ms, end_ms))
        return Sound(self.samples[start:end], self.rate)
