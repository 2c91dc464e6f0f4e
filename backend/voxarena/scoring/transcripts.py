"""Holds the agent's own transcripts against what was really said, on both sides of the call."""

from collections.abc import Iterator
from textwrap import shorten

from voxarena.core.errors import FileError, VoxArenaError
from voxarena.core.manifest import TurnResult
from voxarena.language.word_errors import says_otherwise
from voxarena.scoring.exchanges import Conversation
from voxarena.scoring.words import Transcriber

_QUOTED_CHARS = 200


def verify_transcripts(
    turns: list[TurnResult], conversation: Conversation, transcriber: Transcriber
) -> tuple[list[TurnResult], list[str]]:
    """The turns with what was recognised in them, and the warnings. It changes no verdict."""
    try:
        verified = [_verified(turn, conversation, transcriber) for turn in turns]
    except FileError:
        raise
    except VoxArenaError as error:
        return turns, [f"The agent's transcript was not verified: {error}"]
    return verified, list(_warnings(verified))


def _verified(turn: TurnResult, conversation: Conversation, transcriber: Transcriber) -> TurnResult:
    exchange = conversation.turns.get(turn.utterance_id)
    if exchange is None or turn.status == "not_measured":
        return turn
    if not (pairs := transcriber.told_and_recognised(exchange)):
        return turn
    return turn.model_copy(
        update={
            "transcript_recognised": " ".join(recognised for _, recognised in pairs),
            "transcript_differs": any(says_otherwise(*pair) for pair in pairs),
        }
    )


def _warnings(turns: list[TurnResult]) -> Iterator[str]:
    for turn in turns:
        if turn.transcript_differs:
            told = shorten(turn.transcript_output or "", _QUOTED_CHARS)
            heard = shorten(turn.transcript_recognised or "", _QUOTED_CHARS)
            yield (
                f"Turn {turn.utterance_id}: the agent's transcript differs from its audio: "
                f"it wrote “{told}”, and “{heard}” was recognised."
            )
