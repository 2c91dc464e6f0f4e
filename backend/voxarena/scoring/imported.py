"""How a real recording differs from a call, for the scorer.

Its speech was found, and put into words, when it was imported: only then was the bleed known.
"""

from voxarena.analysis.retell import LAST_WORDS
from voxarena.audio.sound import Sound
from voxarena.core.check import Hold
from voxarena.core.manifest import TurnResult
from voxarena.core.script import Turn


def recognise_nothing(sound: Sound) -> str:
    return ""


def unknown_hold(turn: Turn) -> Hold:
    if turn.category == LAST_WORDS:
        return Hold(why_not="The caller's last words need no reply.")
    # The agent's talking on is what told it from an interruption, so a hold could never fail.
    return Hold(why_not="Taken for a backchannel. A recording does not show what the caller meant.")


def as_recognised(turn: TurnResult) -> TurnResult:
    text = turn.transcript_output or None
    source = "recognised" if text else None
    return turn.model_copy(update={"transcript_output": text, "transcript_source": source})
