"""Scores the finished turns of a call that is still going on, with the scorer's own parts."""

from voxarena.audio.sound import Sound
from voxarena.core.events import Span
from voxarena.core.manifest import TurnResult
from voxarena.core.spec import RunSpec
from voxarena.scoring.exchanges import Conversation
from voxarena.scoring.hearing import find_response_speech
from voxarena.scoring.improvised import as_spoken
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
        self._spec = as_spoken(self._spec, conversation)
        for response in conversation.responses.values():
            if (played := tuple(response.played)) not in self._speech:
                self._speech[played] = find_response_speech(recording, response)
            response.speech = self._speech[played]
        transcriber = Transcriber(recording, conversation.responses.values(), self._put_off)
        self._needed_recognition = False
        results = score_turns(self._spec, conversation, transcriber, recording.duration_ms or 0)
        scored, words_missing = [], False
        for index, result in enumerate(results):
            put_off, self._needed_recognition = self._needed_recognition, False
            words_missing |= put_off
            # Words that were put off may be what supports a claim in a later turn.
            if put_off or (words_missing and result.hallucination_count):
                continue
            if result.status != "not_measured" and self._is_final(index, conversation):
                scored.append(result)
        return scored

    def _is_final(self, index: int, conversation: Conversation) -> bool:
        script = self._spec.script
        is_last = all(each.id in conversation.not_taken for each in script.turns[index + 1 :])
        if script.turns[index].id in conversation.not_taken:
            return True
        if is_last and script.expect_state:
            return conversation.ended is not None
        if conversation.ended is None and self._may_yet_change(index, conversation):
            return False
        _, following = script.after(index)
        if following is None or following.behavior.type != "barge_in":
            return True
        # How the agent took an interruption is known only once that is over.
        barge_in = conversation.turns.get(following.id)
        return barge_in is not None and barge_in.ended is not None

    def _may_yet_change(self, index: int, conversation: Conversation) -> bool:
        turn = self._spec.script.turns[index]
        finished = [key for key, each in conversation.turns.items() if each.ended]
        may_leave = turn.expect and turn.expect.asks_about_end and finished[-1:] == [turn.id]
        return bool(may_leave) or conversation.never_reached_tools(self._spec)

    def _put_off(self, sound: Sound) -> str:
        self._needed_recognition = True
        return ""
