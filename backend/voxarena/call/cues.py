"""When the caller comes in on the agent's speech."""

from collections import deque

from voxarena.call.line import Line
from voxarena.call.microphone import LineClip
from voxarena.core.events import AsideMade
from voxarena.core.script import Turn

# A clip starts this long before its speech, so that a soft first sound is not lost.
_BREATH_MS = 100


class Cues:
    """What is due during one reply: any asides, in order, and then perhaps a barge-in."""

    def __init__(
        self, asides: list[Turn], following: Turn | None, clips: dict[str, LineClip], line: Line
    ) -> None:
        self._asides = deque(asides)
        self._barge_in = following if following and following.behavior.type == "barge_in" else None
        self._clips = clips
        self._line = line
        self._free_ms = 0.0
        self.aside_end_ms: float | None = None
        """When the latest aside ends."""

    def make_aside_if_due(self, onset_ms: float | None) -> None:
        microphone = self._line.microphone
        if not self._asides or onset_ms is None or microphone.position_ms < self._free_ms:
            return
        if self.is_imminent(due_ms := onset_ms + self._asides[0].behavior.delay_ms):
            turn = self._asides.popleft()
            clip = self._clips[turn.id]
            start_ms = microphone.speak(clip, due_ms)
            speech = [(start_ms + start, start_ms + end) for start, end in clip.speech]
            self.aside_end_ms = speech[-1][1]
            self._free_ms = self.aside_end_ms + _BREATH_MS
            self._line.log(AsideMade(turn_id=turn.id, speech=speech))

    def barge_in_ms(self, onset_ms: float | None) -> float | None:
        if self._barge_in is None or onset_ms is None or self._asides:
            return None
        return max(onset_ms + self._barge_in.behavior.delay_ms, self._free_ms + _BREATH_MS)

    def is_imminent(self, moment_ms: float) -> bool:
        return moment_ms - self._line.microphone.position_ms <= _BREATH_MS
