"""When a listener who plays each chunk as soon as possible hears the agent's speech."""

import numpy as np

from voxarena.reference.voice import Utterance


class Playout:
    """One utterance, which queues behind whatever plays until `free_at_s`."""

    def __init__(self, utterance: Utterance, free_at_s: float) -> None:
        self._voiced = utterance.voiced
        self._rate = utterance.rate
        self._chunks: list[tuple[float, int, int]] = []
        self._bytes = 0
        self.ends_s = free_at_s

    def sent(self, size: int, moment_s: float) -> None:
        first, self._bytes = self._bytes // 2, self._bytes + size
        start_s, end = max(moment_s, self.ends_s), self._bytes // 2
        self._chunks.append((start_s, first, end))
        self.ends_s = start_s + (end - first) / self._rate

    def cut(self, moment_s: float) -> None:
        self._chunks = [
            (start_s, first, min(end, first + int((moment_s - start_s) * self._rate)))
            for start_s, first, end in self._chunks
            if start_s < moment_s
        ]
        self.ends_s = min(self.ends_s, moment_s)

    @property
    def played_ms(self) -> float:
        return self._chunks[-1][2] * 1000 / self._rate if self._chunks else 0

    def speech_s(self) -> tuple[float, float] | None:
        """The moments of the first and last speech that play."""
        count = int(np.searchsorted(self._voiced, self._chunks[-1][2])) if self._chunks else 0
        if not count:
            return None
        return self._moment(int(self._voiced[0])), self._moment(int(self._voiced[count - 1]))

    def _moment(self, sample: int) -> float:
        start_s, first, _ = next(chunk for chunk in self._chunks if sample < chunk[2])
        return start_s + (sample - first) / self._rate
