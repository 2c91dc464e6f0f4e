"""What recognition and synthesis must do. The brain's contract is in base_brain."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator

from voxarena.audio import silero
from voxarena.audio.sound import Sound

INPUT_RATE = silero.RATE
OUTPUT_RATE = 24_000
PIPECAT_PAUSE_MS = 200
"""The silence after which Pipecat's services and Smart Turn expect to be asked."""


class Stage:
    async def open(self) -> None:
        """Get ready, before the call is timed."""

    async def close(self) -> None:
        """Comes even if `open` failed, or never came."""


class Ears(Stage, ABC):
    pause_ms: float = 128
    """The silence after which recognition starts."""
    is_streaming = False

    @abstractmethod
    async def transcribe(self, sound: Sound) -> str:
        """The words of the turn so far. Streaming ears give those that they have not yet given."""

    async def glimpse(self, sound: Sound) -> str:
        """A guess at words that are still being said."""
        return await self.transcribe(sound)

    async def hear(self, pcm: bytes) -> None:
        """All of the microphone's audio."""

    async def speech_started(self, *, new_turn: bool) -> None:
        """The caller began, or went on after a pause."""


class Voice(Stage, ABC):
    @abstractmethod
    def synthesize(self, text: str) -> AsyncGenerator[Sound]:
        """At `OUTPUT_RATE`, in one piece or several."""
