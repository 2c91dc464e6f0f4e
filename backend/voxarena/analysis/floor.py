"""Who had the floor: sorts the caller's speech into turns, interruptions and asides."""

import math
import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import Literal

from voxarena.core.events import Span

Kind = Literal["turn", "barge_in", "backchannel", "last_words"]

# The scorer's silence that ends speech, and its time to yield.
_STOPPED_AFTER_MS = 500
_YIELD_WITHIN_MS = 2_000
# A caller who has waited this long in silence, and speaks again, went unanswered.
_PATIENCE_MS = 3_000
_LONGEST_BACKCHANNEL_MS = 1_000
_LONGEST_GOODBYE_MS = 1_500
_PROTEST = re.compile(r"\b(no|stop|wait|sorry|hello|(hold|hang) on|excuse me)\b", re.IGNORECASE)
_FAREWELL = re.compile(r"\b((good)?bye|thanks?|cheers|take care|you too)\b", re.IGNORECASE)


@dataclass
class Stretch:
    """One side's speech, with its short pauses."""

    speech: list[Span] = field(default_factory=list)
    text: str | None = None

    @property
    def start_ms(self) -> float:
        return self.speech[0][0]

    @property
    def end_ms(self) -> float:
        return self.speech[-1][1]


class Floor:
    def __init__(self, caller: list[Span], agent: list[Span], duration_ms: float) -> None:
        self.duration_ms = duration_ms
        self.replies = _stretches(agent)
        self._onsets_ms = [reply.start_ms for reply in self.replies]
        self.remarks: list[Stretch] = []
        earlier = None
        for stretch in _stretches(caller):
            if earlier and self._goes_on(earlier, stretch):
                self.remarks[-1].speech += stretch.speech
            else:
                self.remarks.append(Stretch(list(stretch.speech)))
            earlier = stretch

    def kinds(self) -> list[Kind]:
        """Of each remark. Its text, where it has one, settles what timing leaves open."""
        starts_ms = [remark.start_ms for remark in self.remarks]
        next_starts_ms = [*starts_ms[1:], math.inf]
        return list(map(self._kind, self.remarks, next_starts_ms))

    def speaking_at(self, at_ms: float) -> Stretch | None:
        """The agent's reply that began before this moment, and is not over."""
        index = bisect_left(self._onsets_ms, at_ms) - 1
        return self.replies[index] if index >= 0 and at_ms < self.replies[index].end_ms else None

    def replies_between(self, start_ms: float, end_ms: float) -> list[Stretch]:
        """Those that begin there."""
        onsets_ms = self._onsets_ms
        return self.replies[bisect_left(onsets_ms, start_ms) : bisect_left(onsets_ms, end_ms)]

    def _goes_on(self, earlier: Stretch, later: Stretch) -> bool:
        """Whether the caller only paused, and the agent left the pause alone."""
        if later.start_ms - earlier.end_ms >= _PATIENCE_MS:
            return False
        if not (index := bisect_right(self._onsets_ms, later.start_ms)):
            return True
        reply = self.replies[index - 1]
        # One that was interrupted takes a moment to stop.
        grace_ms = _STOPPED_AFTER_MS if reply.start_ms < earlier.start_ms else 0
        return reply.end_ms <= earlier.end_ms + grace_ms

    def _kind(self, remark: Stretch, next_ms: float) -> Kind:
        answered = bool(self.replies_between(remark.start_ms, next_ms))
        is_last = next_ms == math.inf and not answered
        if (over := self.speaking_at(remark.start_ms)) is None:
            return "last_words" if is_last and self._expects_nothing(remark) else "turn"
        talked_on = over.end_ms - remark.start_ms > _YIELD_WITHIN_MS
        is_short = remark.end_ms - remark.start_ms <= _LONGEST_BACKCHANNEL_MS
        if is_short and (talked_on or not answered) and not _PROTEST.search(remark.text or ""):
            return "backchannel"
        if is_last and self._expects_nothing(remark) and (not talked_on or _is_farewell(remark)):
            return "last_words"
        return "barge_in"

    def _expects_nothing(self, last: Stretch) -> bool:
        if self.duration_ms - last.end_ms < _PATIENCE_MS or _is_farewell(last):
            return True
        is_short = last.end_ms - last.start_ms <= _LONGEST_GOODBYE_MS
        return is_short and not (last.text or "").endswith("?")


def _is_farewell(remark: Stretch) -> bool:
    text = remark.text or ""
    return bool(_FAREWELL.search(" ".join(text.split()[-4:]))) and not text.endswith("?")


def _stretches(speech: list[Span]) -> list[Stretch]:
    stretches: list[Stretch] = []
    for span in speech:
        if not stretches or span[0] - stretches[-1].end_ms >= _STOPPED_AFTER_MS:
            stretches.append(Stretch())
        stretches[-1].speech.append(span)
    return stretches
