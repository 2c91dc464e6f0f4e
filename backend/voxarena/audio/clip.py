from dataclasses import dataclass

from voxarena.audio.sound import Sound
from voxarena.core.events import Span
from voxarena.core.spec import ClipOrigin


@dataclass(frozen=True)
class Clip:
    """One turn of the caller's audio, with the stretches of it that are speech."""

    sound: Sound
    speech: list[Span]
    origin: ClipOrigin
