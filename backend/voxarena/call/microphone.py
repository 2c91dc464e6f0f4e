"""The caller's side of the line."""

from dataclasses import dataclass

from voxarena.audio.clip import Clip
from voxarena.core.events import Span

FRAME_MS = 20


@dataclass(frozen=True)
class LineClip:
    """A clip at the agent's rate and at the recording's, resampled before the call."""

    pcm_by_rate: dict[int, bytes]
    duration_ms: float
    speech: list[Span]

    @classmethod
    def of(cls, clip: Clip, *rates: int) -> "LineClip":
        pcm_by_rate = {rate: clip.sound.at_rate(rate).pcm() for rate in set(rates)}
        return cls(pcm_by_rate, clip.sound.duration_ms, clip.speech)


class Microphone:
    """Gives one frame after another, of silence or of the clip that is being spoken."""

    def __init__(self) -> None:
        self._clip: LineClip | None = None
        self._clip_start_ms = 0
        self.position_ms = 0
        """Where the next frame starts."""

    def speak(self, clip: LineClip, speech_at_ms: float | None = None) -> int:
        """Start a clip with the next frame, or so that its speech starts when told.

        Gives the time of its first sample. Leading silence that would be in the past is skipped.
        """
        start_ms: float = self.position_ms
        if speech_at_ms is not None:
            start_ms = max(speech_at_ms, self.position_ms) - clip.speech[0][0]
        self._clip, self._clip_start_ms = clip, round(start_ms)
        return self._clip_start_ms

    def frame(self, rate: int) -> bytes:
        size = rate * FRAME_MS // 1000 * 2
        if self._clip is None:
            return bytes(size)
        first = (self.position_ms - self._clip_start_ms) * rate // 1000 * 2
        spoken = self._clip.pcm_by_rate[rate][max(0, first) : max(0, first + size)]
        return (bytes(min(size, max(0, -first))) + spoken).ljust(size, b"\0")

    def advance(self) -> None:
        self.position_ms += FRAME_MS
