import av
import numpy as np

LEAD_MS = 3
"""What it adds. The filter itself holds back 2 ms at most, at 8 kHz."""


class SteadyResampler:
    """Gives as much time as it takes, so that no frame waits for the next one to be whole."""

    def __init__(self, from_rate: int, to_rate: int) -> None:
        self._from_rate = from_rate
        self._to_rate = to_rate
        self._filter = av.AudioResampler("s16", "mono", to_rate)
        self._ready = bytes(to_rate * LEAD_MS // 1000 * 2)
        self._taken = 0
        self._given = 0

    def convert(self, pcm: bytes) -> bytes:
        for frame in self._filter.resample(mono_frame(pcm, self._from_rate)):
            self._ready += frame.to_ndarray().tobytes()
        self._taken += len(pcm) // 2
        owed = self._taken * self._to_rate // self._from_rate - self._given
        self._given += owed
        given, self._ready = self._ready[: owed * 2], self._ready[owed * 2 :]
        return given.ljust(owed * 2, b"\0")


def mono_frame(pcm: bytes, rate: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(np.frombuffer(pcm, "<i2")[None], "s16", "mono")
    frame.sample_rate = rate
    return frame
