"""The agent's audio, response by response, and the speech in it."""

import numpy as np

from voxarena.audio.sound import Sound
from voxarena.audio.speech import find_speech, join_spans
from voxarena.core.events import Span
from voxarena.scoring.exchanges import Response
from voxarena.scoring.recording import Recording

# Stretches further apart than this are heard one by one, so that no long gap is held in memory.
_APART_MS = 2_000


def find_response_speech(recording: Recording, response: Response) -> list[Span]:
    return [
        (start_ms + start, start_ms + end)
        for start_ms, end_ms in join_spans(response.played, _APART_MS)
        for start, end in find_speech(_only(recording, response.played, (start_ms, end_ms)))
    ]


def sound_of(recording: Recording, responses: list[Response]) -> Sound | None:
    """These responses as they were heard, with the gaps between them."""
    played = sorted(span for response in responses for span in response.played)
    return _only(recording, played, (played[0][0], played[-1][1])) if played else None


def _only(recording: Recording, played: list[Span], within: Span) -> Sound:
    whole = recording.sound("agent", within)
    kept = np.zeros(len(whole.samples), bool)
    for span in played:
        start, end = (max(0, round((ms - within[0]) * whole.rate / 1000)) for ms in span)
        kept[start:end] = True
    return Sound(whole.samples * kept, whole.rate)
