"""What the caller has heard since it last spoke. No score comes from it."""

from collections import defaultdict, deque
from dataclasses import dataclass, field

from voxarena.audio.sound import Sound
from voxarena.call.microphone import FRAME_MS
from voxarena.core import events

_REMEMBERED_MS = 120_000


@dataclass
class _Response:
    pieces: list[str] = field(default_factory=list)
    played: list[events.Span] = field(default_factory=list)
    dropped_ms: float = 0

    @property
    def heard(self) -> str:
        """Its own transcript, as far as it was played."""
        words = "".join(self.pieces).split()
        played_ms = sum(end - start for start, end in self.played)
        share = played_ms / (played_ms + self.dropped_ms) if played_ms else 0
        return " ".join(words[: round(len(words) * share)])


class Memory:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._frames: deque[bytes] = deque(maxlen=_REMEMBERED_MS // FRAME_MS)
        self._responses: defaultdict[str, _Response] = defaultdict(_Response)
        self._earlier: set[str] = set()
        self._onsets_ms: list[float] = []
        self.tools: list[str] = []
        """Those that the agent called. Nobody hears them, but a branch may ask."""

    def hear(self, pcm: bytes) -> None:
        if self._frames or pcm.strip(b"\0"):
            self._frames.append(pcm)

    def observe(self, event: events.Event) -> None:
        match event:
            case events.TurnStarted():
                self._earlier = {name for name, each in self._responses.items() if each.heard}
                self._onsets_ms.clear()
                self._frames.clear()
                self._responses.clear()
                self.tools.clear()
            case events.AgentTranscript():
                self._responses[event.response_id].pieces.append(event.text)
            case events.AudioPlayed():
                self._responses[event.response_id].played.append(event.span)
            case events.AgentSpeaking():
                self._onsets_ms.append(event.onset_ms)
            case events.Interrupted():
                for response_id, dropped_ms in event.dropped_ms.items():
                    self._responses[response_id].dropped_ms += dropped_ms
            case events.ToolCalled():
                self.tools.append(event.name)

    def words(self) -> str | Sound:
        """The agent's own transcript, or its audio if it spoke without giving one."""
        responses = [each for name, each in self._responses.items() if name not in self._earlier]
        told = " ".join(filter(None, (each.heard for each in responses)))
        untold = [span for each in responses if not each.pieces for span in each.played]
        missed = any(start <= ms < end for start, end in untold for ms in self._onsets_ms)
        if self._frames and untold and (missed or not told):
            return Sound.from_pcm(b"".join(self._frames), self._rate)
        return told
