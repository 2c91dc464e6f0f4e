"""How a real recording differs from a call, for the scorer.

Its speech was found, and put into words, when it was imported: only then was the bleed known.
"""

from voxarena.audio.sound import Sound
from voxarena.core.manifest import TurnResult


def recognise_nothing(sound: Sound) -> str:
    return ""


def as_recognised(turn: TurnResult) -> TurnResult:
    text = turn.transcript_output or None
    source = "recognised" if text else None
    return turn.model_copy(update={"transcript_output": text, "transcript_source": source})
