"""What the client must remember of the conversation, to answer the server correctly."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from voxarena.providers.openai.session import RATE

_BYTES_PER_MS = RATE * 2 // 1000


@dataclass
class FollowUp:
    """Decides when to ask for the answer that follows tool results: once, and never needlessly."""

    open_responses: set[str] = field(default_factory=set)
    running_tools: set[str] = field(default_factory=set)
    caller_speaking: bool = False
    server_will_respond: bool = False
    owed: bool = False

    def caller_started(self) -> None:
        self.caller_speaking = True

    def caller_stopped(self) -> None:
        self.caller_speaking, self.server_will_respond = False, True

    def response_started(self, response_id: str) -> None:
        self.open_responses.add(response_id)
        self.caller_speaking = self.server_will_respond = False
        # It has every result that was sent before it.
        self.owed = False

    def response_ended(self, response_id: str, *, cancelled: bool) -> None:
        self.open_responses.discard(response_id)
        if not cancelled:
            # The server starts no response for a turn that ended during another one.
            self.server_will_respond = False

    def result_sent(self, call_id: str) -> None:
        self.running_tools.discard(call_id)
        self.owed = True

    def take_request(self) -> bool:
        """True when the client should ask for a response now."""
        busy = self.open_responses or self.running_tools
        if not self.owed or busy or self.caller_speaking or self.server_will_respond:
            return False
        self.owed, self.server_will_respond = False, True
        return True


class AudioLedger:
    """How much audio each item has. The server refuses a truncation beyond it."""

    def __init__(self) -> None:
        self._bytes: defaultdict[str, Counter[tuple[str, int]]] = defaultdict(Counter)
        self._truncated: set[str] = set()

    def add(self, response_id: str, item_id: str, content_index: int, size: int) -> None:
        self._bytes[response_id][item_id, content_index] += size

    def truncations(self, response_id: str, played_ms: float) -> list[dict[str, str | int]]:
        """One for each item that was not heard to its end. A response is cut only once."""
        if response_id in self._truncated:
            return []
        self._truncated.add(response_id)
        cuts: list[dict[str, str | int]] = []
        for (item_id, index), size in self._bytes[response_id].items():
            length_ms = size / _BYTES_PER_MS
            if played_ms < length_ms:
                heard_ms = max(0, int(played_ms))
                cuts.append({"item_id": item_id, "content_index": index, "audio_end_ms": heard_ms})
            played_ms -= length_ms
        return cuts
