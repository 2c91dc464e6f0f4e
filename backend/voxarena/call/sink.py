from typing import Protocol

from voxarena.core.events import Event


class Sink(Protocol):
    """Where a call's recording goes. Both methods run on the timing loop and must not block."""

    def event(self, event: Event) -> None: ...

    def audio(self, caller: bytes, agent: bytes) -> None:
        """The next stretch of both channels, as PCM16 of equal length."""
