"""Holds the agent's own transcript against what is recognised in its audio."""

from collections.abc import Iterator
from textwrap import shorten

from voxarena.audio.sound import Sound
from voxarena.core.errors import FileError, VoxArenaError
from voxarena.core.manifest import TurnResult
from voxarena.language.word_errors import says_otherwise
from voxarena.scoring.exchanges import Conversation
from voxarena.scoring.hearing import sound_of
from voxarena.scoring.recording import Recording
from voxarena.scoring.words import Recogniser, told_whole

_QUOTED_CHARS = 200
_SECOND_HEARING_SPEED = 0.9


def verify_transcripts(
    turns: list[TurnResult], conversation: Conversation, recording: Recording, recognise: Recogniser
) -> tuple[list[TurnResult], list[str]]:
    """The turns with what was recognised in them, and the warnings. It changes no verdict."""
    try:
        verified = [_verified(turn, conversation, recording, recognise) for turn in turns]
    except FileError:
        raise
    except VoxArenaError as error:
        return turns, [f"The agent's transcript was not verified: {error}"]
    return verified, list(_warnings(verified))


def hear_against(told: str, sound: Sound, recognise: Recogniser) -> tuple[str, bool]:
    """What was recognised, and whether it differs. A slip seldom recurs at another speed."""
    if not says_otherwise(told, heard := recognise(sound)):
        return heard, False
    again = recognise(Sound(sound.samples, round(sound.rate * _SECOND_HEARING_SPEED)))
    return (heard, True) if not again or says_otherwise(told, again) else (again, False)


def _verified(
    turn: TurnResult, conversation: Conversation, recording: Recording, recognise: Recogniser
) -> TurnResult:
    exchange = conversation.turns.get(turn.utterance_id)
    if exchange is None or turn.status == "not_measured":
        return turn
    hearings = [
        hear_against(told, sound, recognise)
        for told, response in told_whole(exchange)
        if (sound := sound_of(recording, [response]))
    ]
    if not (heard := " ".join(text for text, _ in hearings).strip()):
        return turn
    differs = any(differs for _, differs in hearings)
    return turn.model_copy(update={"transcript_recognised": heard, "transcript_differs": differs})


def _warnings(turns: list[TurnResult]) -> Iterator[str]:
    for turn in turns:
        if turn.transcript_differs:
            told = shorten(turn.transcript_output or "", _QUOTED_CHARS)
            heard = shorten(turn.transcript_recognised or "", _QUOTED_CHARS)
            yield (
                f"Turn {turn.utterance_id}: the agent's transcript differs from its audio: "
                f"it wrote “{told}”, and “{heard}” was recognised."
            )
