"""The playback buffer: when each sample that the agent sends is heard."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from voxarena.core.errors import CallError
from voxarena.core.events import Span
from voxarena.core.limits import MAX_QUEUED_AUDIO_S

# Dropped audio this far under its response's peak is a fading tail or padding, not lost words.
_AUDIBLE_SHARE_OF_PEAK = 0.02
_LONGEST_STREAMED_CHUNK_MS = 1_200


@dataclass
class _Chunk:
    response_id: str
    start: int
    pcm: bytes
    peak: int

    @property
    def end(self) -> int:
        return self.start + len(self.pcm) // 2


@dataclass
class _Stretch:
    response_id: str
    start: int
    end: int


@dataclass(frozen=True)
class Cut:
    response_id: str
    played_ms: float
    dropped_audible_ms: float


class Loudspeaker:
    """A chunk plays from its arrival, or from the end of what is still queued."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._chunks: deque[_Chunk] = deque()
        self._stretches: deque[_Stretch] = deque()
        self._queued_until = 0
        self._heard_until = 0
        self._arrived_ms = 0.0
        self._accepted: Counter[str] = Counter()
        self._peaks: Counter[str] = Counter()
        self._starts: dict[str, int] = {}

    @property
    def has_sound_left(self) -> bool:
        """False once all that remains is padding."""
        return any(chunk.peak > self._audible_above(chunk) for chunk in self._chunks)

    @property
    def queued_until_ms(self) -> float:
        return self._ms(self._queued_until)

    @property
    def is_being_fed(self) -> bool:
        """True of a line that streams without pause, and not of a burst that is playing out."""
        return self._ms(self._heard_until) - self._arrived_ms < _LONGEST_STREAMED_CHUNK_MS

    def first_played_ms(self, response_ids: Iterable[str]) -> float | None:
        """When the first of these responses began to play, or will."""
        starts = [self._starts[each] for each in response_ids if each in self._starts]
        return self._ms(min(starts)) if starts else None

    def play(self, response_id: str, pcm: bytes, now_ms: float) -> None:
        if not pcm:
            return
        start = max(self._index(now_ms), self._queued_until, self._heard_until)
        chunk = _Chunk(response_id, start, pcm, int(_magnitudes(pcm).max()))
        if self._ms(chunk.end) - now_ms > MAX_QUEUED_AUDIO_S * 1000:
            raise CallError("flooded", f"The agent queued over {MAX_QUEUED_AUDIO_S} s of audio.")
        self._chunks.append(chunk)
        self._arrived_ms = now_ms
        self._queued_until = chunk.end
        self._starts.setdefault(response_id, start)
        self._accepted[response_id] += chunk.end - start
        self._peaks[response_id] = max(self._peaks[response_id], chunk.peak)
        last = self._stretches[-1] if self._stretches else None
        if last and last.response_id == response_id and last.end == start:
            last.end = chunk.end
        else:
            self._stretches.append(_Stretch(response_id, start, chunk.end))

    def interrupt(self, now_ms: float) -> list[Cut]:
        """Drop all that is unplayed, and say what each response lost."""
        now = max(self._index(now_ms), self._heard_until)
        unplayed: dict[str, list[bytes]] = {}
        for chunk in self._chunks:
            if chunk.end > now:
                kept = max(0, now - chunk.start) * 2
                unplayed.setdefault(chunk.response_id, []).append(chunk.pcm[kept:])
                chunk.pcm = chunk.pcm[:kept]
        self._chunks = deque(chunk for chunk in self._chunks if chunk.pcm)
        self._stretches = deque(each for each in self._stretches if each.start < now)
        for stretch in self._stretches:
            stretch.end = min(stretch.end, now)
        self._queued_until = min(self._queued_until, now)
        return [self._cut(response_id, b"".join(rest)) for response_id, rest in unplayed.items()]

    def hear(self, samples: int) -> bytes:
        """The next samples that came out, silence included. They must be in the past."""
        begin, end = self._heard_until, self._heard_until + samples
        heard = bytearray(samples * 2)
        for chunk in self._chunks:
            if chunk.start >= end:
                break
            first, last = max(begin, chunk.start), min(end, chunk.end)
            part = chunk.pcm[(first - chunk.start) * 2 : (last - chunk.start) * 2]
            heard[(first - begin) * 2 : (last - begin) * 2] = part
        while self._chunks and self._chunks[0].end <= end:
            self._chunks.popleft()
        self._heard_until = end
        return bytes(heard)

    def take_played(self, *, unfinished_too: bool = False) -> list[tuple[str, Span]]:
        """The unbroken stretches of each response that were heard since last asked."""
        played = []
        while self._stretches and (stretch := self._stretches[0]).start < self._heard_until:
            if stretch.end > self._heard_until and not unfinished_too:
                break
            end = min(stretch.end, self._heard_until)
            played.append((stretch.response_id, (self._ms(stretch.start), self._ms(end))))
            stretch.start = end
            if end == stretch.end:
                self._stretches.popleft()
        return played

    def _cut(self, response_id: str, dropped: bytes) -> Cut:
        self._accepted[response_id] -= len(dropped) // 2
        if not self._accepted[response_id]:
            del self._starts[response_id]
        threshold = self._peaks[response_id] * _AUDIBLE_SHARE_OF_PEAK
        audible = np.flatnonzero(_magnitudes(dropped) > threshold)
        lost = int(audible[-1]) + 1 if len(audible) else 0
        return Cut(response_id, self._ms(self._accepted[response_id]), self._ms(lost))

    def _audible_above(self, chunk: _Chunk) -> float:
        return self._peaks[chunk.response_id] * _AUDIBLE_SHARE_OF_PEAK

    def _index(self, ms: float) -> int:
        return round(ms * self._rate / 1000)

    def _ms(self, index: int) -> float:
        return index * 1000 / self._rate


def _magnitudes(pcm: bytes) -> np.ndarray:
    return np.abs(np.frombuffer(pcm, "<i2").astype(np.int32))
