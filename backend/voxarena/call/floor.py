"""What the caller knows of the agent's state, kept up from the events."""

from dataclasses import dataclass, field

from voxarena.core import events
from voxarena.core.errors import CallError
from voxarena.core.limits import (
    MAX_EVENTS_PER_TURN,
    MAX_TOOL_CALLS_PER_TURN,
    MAX_TRANSCRIPT_CHARS_PER_TURN,
)

# A bot that talked on past a tool's result and has been quiet for this long has given its answer.
_ANSWERED_AFTER_MS = 4_000


@dataclass
class _TurnTally:
    events: int = 0
    tool_calls: int = 0
    characters: int = 0


@dataclass
class Floor:
    open_responses: set[str] = field(default_factory=set)
    running_tools: set[str] = field(default_factory=set)
    answer_owed: bool = False
    last_activity_ms: float = 0.0
    """When the agent last did something that the caller should wait out."""
    responses_this_turn: set[str] = field(default_factory=set)
    turn_id: str | None = None
    """The caller's latest turn."""
    _turn_is_open: bool = False
    _has_unmarked_tools: bool = False
    _callers_words: events.Span = (0, 0)
    _words_to_come: bool = False
    _earlier_answer_owed: bool = False
    _tally: _TurnTally = field(default_factory=_TurnTally)

    @property
    def reply_pending(self) -> bool:
        return bool(self.open_responses) or self.answer_owed

    def take_begun_words(self, now_ms: float) -> events.Span | None:
        """Gives each turn's words once, as soon as they have begun."""
        if not self._words_to_come or now_ms <= self._callers_words[0]:
            return None
        self._words_to_come = False
        return self._callers_words

    def open_turn_heard_by(self, t_ms: float) -> str | None:
        """The turn that awaits its end, unless the caller was still saying it."""
        return self.turn_id if self._turn_is_open and t_ms >= self._callers_words[1] else None

    def hear(self, last_speech_ms: float, now_ms: float) -> None:
        """A bot that marks no responses may run from a filler straight into its answer."""
        talked_on = self._has_unmarked_tools and last_speech_ms > self.last_activity_ms
        if talked_on and now_ms - last_speech_ms >= _ANSWERED_AFTER_MS:
            self.answer_owed = False

    def observe(self, event: events.Event) -> None:
        if isinstance(event, events.TurnStarted | events.TurnEnded):
            self.turn_id = event.turn_id
            self._turn_is_open = isinstance(event, events.TurnStarted)
        match event:
            case events.TurnStarted():
                self.responses_this_turn.clear()
                self._callers_words, self._words_to_come = event.words, True
                self._earlier_answer_owed = self.answer_owed or bool(self.running_tools)
                self._tally = _TurnTally()
            case events.TurnEnded(ending="stalled" | "no_reply" | "too_long"):
                # Given up on, so that later turns do not wait for them too.
                self.open_responses.clear()
                self.answer_owed = False
            case events.ResponseStarted():
                if not event.inferred:
                    self.open_responses.add(event.response_id)
                first_ms, last_ms = self._callers_words
                late_answer = self.answer_owed and self._earlier_answer_owed
                if event.t_ms >= (last_ms if late_answer else first_ms):
                    self.responses_this_turn.add(event.response_id)
                # A bot's response may be only the hiss of its line, so its words are waited for.
                self.answer_owed &= self._has_unmarked_tools
            case events.AgentSpeaking() if self._has_unmarked_tools:
                self.answer_owed &= event.onset_ms < self.last_activity_ms
            case events.ResponseEnded():
                self.open_responses.discard(event.response_id)
            case events.ToolCalled():
                self.running_tools.add(event.call_id)
                self._has_unmarked_tools |= event.response_id is None
                self._tally.tool_calls += 1
            case events.ToolCancelled():
                self.running_tools.discard(event.call_id)
            case events.ToolReturned() if event.call_id in self.running_tools:
                self.running_tools.discard(event.call_id)
                # What a bot looks up before the line opens is no question to answer.
                self.answer_owed = event.t_ms > 0
                self.last_activity_ms = event.t_ms
            case events.AgentTranscript() | events.CallerTranscript():
                self._tally.characters += len(event.text)
        self._tally.events += 1

    def refuse_floods(self) -> None:
        for count, limit, what in (
            (self._tally.events, MAX_EVENTS_PER_TURN, "events"),
            (self._tally.tool_calls, MAX_TOOL_CALLS_PER_TURN, "tool calls"),
            (self._tally.characters, MAX_TRANSCRIPT_CHARS_PER_TURN, "characters of transcript"),
        ):
            if count > limit:
                raise CallError("flooded", f"The agent sent over {limit:,} {what} in one turn.")
