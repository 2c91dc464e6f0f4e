"""Scores the finished turns of a call that is still going on, with the scorer's own parts."""

from itertools import zip_longest

from voxarena.audio.sound import Sound
from voxarena.core.events import Span
from voxarena.core.manifest import TurnResult
from voxarena.core.spec import RunSpec
from voxarena.scoring.exchanges import Conversation
from voxarena.scoring.hearing import find_response_speech
from voxarena.scoring.recording import Recording
from voxarena.scoring.turns import score_turns
from voxarena.scoring.words import Transcriber


class RunningScore:
    """Listens to each response once, however often it is asked."""

    def __init__(self, spec: RunSpec) -> None:
        self._spec = spec
        self._speech: dict[tuple[Span, ...], list[Span]] = {}
        self._needed_recognition = False

    def turns(self, recording: Recording) -> list[TurnResult]:
        """Leaves out those that need speech recognition, which would take the call's cores."""
        conversation = Conversation(recording.events)
        for response in conversation.responses.values():
            if (played := tuple(response.played)) not in self._speech:
                self._speech[played] = find_response_speech(recording, response)
            response.speech = self._speech[played]
        transcriber = Transcriber(recording, conversation.responses.values(), self._put_off)
        ended = {name for name, exchange in conversation.turns.items() if exchange.ended}
        results = score_turns(self._spec, conversation, transcriber, recording.duration_ms or 0)
        scored = []
        for result, following in zip_longest(results, self._spec.script.turns[1:]):
            # How the agent took an interruption is known only once that is over.
            open_ended = (
                following and following.behavior.type == "barge_in" and following.id not in ended
            )
            if result.utterance_id in ended and not open_ended and not self._needed_recognition:
                scored.append(result)
            self._needed_recognition = False
        return scored

    def _put_off(self, sound: Sound) -> str:
        self._needed_recognition = True
        return ""
