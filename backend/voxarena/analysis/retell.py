"""A recording as the script and the event log of a call, which the scorer then measures."""

from collections.abc import Iterator
from itertools import zip_longest

from voxarena.analysis.floor import Floor, Kind, Stretch
from voxarena.core import events
from voxarena.core.script import Behavior, BehaviorType, Turn

LAST_WORDS = "last words"
"""The category of a goodbye, or of speech that the end of the recording left no time to answer."""

_LONGEST_DELAY_MS = 600_000
_BEHAVIORS: dict[Kind, BehaviorType] = {
    "turn": "sequential",
    "barge_in": "barge_in",
    "backchannel": "backchannel",
    "last_words": "backchannel",
}


def turns_of(floor: Floor, audio: str) -> list[Turn]:
    """One for each of the caller's remarks."""
    turns = []
    digits = max(2, len(str(len(floor.remarks))))
    since_ms = 0.0
    for number, (remark, kind) in enumerate(zip(floor.remarks, floor.kinds(), strict=True), 1):
        behavior = Behavior(type=_BEHAVIORS[kind])
        if over := floor.speaking_at(remark.start_ms):
            # A script counts from the start of the whole reply, whatever pauses it has.
            first, *_ = floor.replies_between(since_ms, remark.start_ms) or [over]
            delay_ms = min(round(remark.start_ms - first.start_ms), _LONGEST_DELAY_MS)
            behavior = Behavior(type=behavior.type, delay_ms=delay_ms)
        if not behavior.is_aside:
            since_ms = remark.start_ms
        turns.append(
            Turn(
                id=f"t{number:0{digits}}",
                text=remark.text,
                audio=audio,
                category=LAST_WORDS if kind == "last_words" else None,
                behavior=behavior,
            )
        )
    return turns


def events_of(floor: Floor, turns: list[Turn], rate: int, notices: list[str]) -> list[events.Event]:
    log: list[events.Event] = [
        events.CallStarted(sample_rate=rate),
        *(events.Notice(message=message) for message in notices),
        *_callers(floor, turns),
        *(event for pair in enumerate(floor.replies, 1) for event in _agents(*pair)),
        events.CallEnded(t_ms=floor.duration_ms),
    ]
    return sorted(log, key=lambda event: min(event.t_ms, floor.duration_ms))


def _callers(floor: Floor, turns: list[Turn]) -> Iterator[events.Event]:
    asked = []
    for remark, turn in zip(floor.remarks, turns, strict=True):
        if turn.behavior.is_aside:
            yield events.AsideMade(t_ms=remark.start_ms, turn_id=turn.id, speech=remark.speech)
        else:
            asked.append((remark, turn))
    for (remark, turn), following in zip_longest(asked, asked[1:]):
        span = remark.start_ms, remark.end_ms
        yield events.TurnStarted(t_ms=span[0], turn_id=turn.id, clip=span, speech=remark.speech)
        next_ms = following[0].start_ms if following else floor.duration_ms
        replies = floor.replies_between(remark.start_ms, next_ms)
        if following and following[1].behavior.type == "barge_in":
            yield events.TurnEnded(t_ms=next_ms, turn_id=turn.id, ending="barged_in")
        elif replies:
            end_ms = max(remark.end_ms, replies[-1].end_ms)
            yield events.TurnEnded(t_ms=end_ms, turn_id=turn.id, ending="settled")
        else:
            yield events.TurnEnded(t_ms=next_ms, turn_id=turn.id, ending="no_reply")


def _agents(number: int, reply: Stretch) -> Iterator[events.Event]:
    name = f"r{number}"
    yield events.ResponseStarted(t_ms=reply.start_ms, response_id=name)
    if reply.text:
        yield events.AgentTranscript(t_ms=reply.start_ms, response_id=name, text=reply.text)
    for span in reply.speech:
        yield events.AudioPlayed(t_ms=span[1], response_id=name, span=span)
