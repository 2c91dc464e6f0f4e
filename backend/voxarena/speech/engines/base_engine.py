from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

from voxarena.audio.files import write_wav
from voxarena.audio.sound import Sound
from voxarena.core.errors import UsageError
from voxarena.settings import Settings
from voxarena.speech.cache import building
from voxarena.speech.trim import trim_silence


class Engine(ABC):
    """One value of TTS_ENGINE. Whatever keeps it from speaking is a `UsageError`."""

    name: ClassVar[str]

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @property
    @abstractmethod
    def voice(self) -> str:
        """All that decides how a text sounds. It is part of the cache's key."""

    @abstractmethod
    def synthesize(self, text: str) -> Sound: ...

    def render(self, files: dict[str, Path]) -> None:
        """Write each text to its file."""
        for text, path in files.items():
            sound = trim_silence(self.synthesize(text))
            if not len(sound.samples):
                raise UsageError(f"it made no sound for {text[:80]!r}")
            with building(path) as draft:
                write_wav(draft, sound, text)
