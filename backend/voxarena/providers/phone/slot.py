"""What the listener learns about one call that it has been told to expect."""

import asyncio
import secrets

from aiohttp.web import WebSocketResponse

ENDED = frozenset({"completed", "busy", "no-answer", "failed", "canceled"})
_PROGRESS = ("queued", "initiated", "ringing", "in-progress")


class Slot:
    def __init__(self, twilio_number: str, number: str | None, *, inbound: bool) -> None:
        self.ticket = secrets.token_urlsafe(16)
        """Part of this call's URLs, so a signature made for one call opens no other."""
        self._twilio_number = twilio_number
        self._number = number
        self.inbound = inbound
        self.call_sid: str | None = None
        self.status = "queued"
        self.status_detail = ""
        self.socket: WebSocketResponse | None = None
        self.changed = asyncio.Event()
        self.released = asyncio.Event()

    @property
    def takes_anyone(self) -> bool:
        return self._number is None

    def awaits(self, caller: str, called: str) -> bool:
        free = self.inbound and self.call_sid is None and not self.released.is_set()
        return free and called == self._twilio_number and self._number in (None, caller)

    def note(self, call_sid: str, status: str, detail: str = "") -> None:
        """News can come out of order, so a call never goes back a step."""
        self.call_sid = self.call_sid or call_sid
        if call_sid == self.call_sid and _step(status) > _step(self.status):
            self.status, self.status_detail = status, detail
        self.changed.set()

    def attach(self, socket: WebSocketResponse) -> None:
        self.socket = socket
        self.changed.set()


def _step(status: str) -> int:
    if status in ENDED:
        return len(_PROGRESS)
    return _PROGRESS.index(status) if status in _PROGRESS else -1
