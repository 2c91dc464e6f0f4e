"""Sorts a call's events into turns: who said and did what, in answer to which words."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field

from pydantic import JsonValue

from voxarena.core import events
from voxarena.core.events import Span
from voxarena.core.spec import RunSpec


@dataclass
class Response:
    started_ms: float
    status: str | None = None
    """None if it never ended."""
    inferred: str | None = None
    """How it was cut from the audio, if the agent marks no responses."""
    is_filler: bool = False
    stages: events.Stages | None = None
    pieces: list[str] = field(default_factory=list)
    played: list[Span] = field(default_factory=list)
    dropped_ms: float = 0
    """Audible audio that an interruption dropped."""
    unplayed_ms: float = 0
    """Audible audio that was still queued when the call ended."""
    speech: list[Span] = field(default_factory=list)


@dataclass
class ToolUse:
    call: events.ToolCalled
    result: JsonValue = None
    returned_ms: float | None = None
    withdrawn: bool = False
    ended_call: bool = False


@dataclass
class Exchange:
    """The caller's turn and the agent's reply. The greeting is one that has no `spoken`."""

    spoken: events.TurnStarted | None = None
    ended: events.TurnEnded | None = None
    responses: list[Response] = field(default_factory=list)
    tools: list[ToolUse] = field(default_factory=list)
    usage: list[events.Usage] = field(default_factory=list)
    understood: list[str] = field(default_factory=list)
    """The agent's transcript of the caller."""
    thinking: list[Span] = field(default_factory=list)
    """When the caller was working out its next turn."""
    left: events.AgentLeft | None = None

    @property
    def caller_start_ms(self) -> float:
        return self.spoken.words[0] if self.spoken else 0.0

    @property
    def caller_end_ms(self) -> float:
        return self.spoken.words[1] if self.spoken else 0.0

    @property
    def speech(self) -> list[Span]:
        return sorted(span for response in self.responses for span in response.speech)

    @property
    def last_result_ms(self) -> float:
        """When the last result that calls for an answer came. Infinite if it never did."""
        awaited = [use.returned_ms for use in self.tools if not (use.withdrawn or use.ended_call)]
        return max((math.inf if ms is None else ms for ms in awaited), default=0.0)

    @property
    def has_unmarked_tools(self) -> bool:
        """Its calls came over HTTP, so only time tells which speech follows from them."""
        return any(use.call.response_id is None for use in self.tools)

    @property
    def answers(self) -> list[Response]:
        """The responses that follow the last tool result: all of them, if there is no tool."""
        last_ms = self.last_result_ms
        if self.has_unmarked_tools:
            return [each for each in self.responses if each.speech and each.speech[-1][1] > last_ms]
        return [e for e in self.responses if e.started_ms >= last_ms and not e.is_filler]

    @property
    def reported_stages(self) -> events.Stages | None:
        return next((each.stages for each in self.answers if each.speech), None)


@dataclass
class Aside:
    """A backchannel or a cough. All that the agent does after it stays with the turn it is in."""

    speech: list[Span]
    understood: list[str] = field(default_factory=list)

    @property
    def span(self) -> Span:
        return self.speech[0][0], self.speech[-1][1]


class Conversation:
    def __init__(self, log: list[events.Event]) -> None:
        spoken = [event for event in log if isinstance(event, events.TurnStarted)]
        self.greeting = Exchange()
        self.turns = {event.turn_id: Exchange(event) for event in spoken}
        self.exchanges = [self.greeting, *self.turns.values()]
        self.asides: dict[str, Aside] = {}
        self.responses: dict[str, Response] = {}
        self.not_taken: set[str] = set()
        self.thoughts: list[events.CallerThought] = []
        self.caller_ending: events.CallerEnding | None = None
        self.stalls: list[Span] = []
        self.notices: list[str] = []
        self.lag: events.HarnessLag | None = None
        self.ended: events.CallEnded | None = None
        self.left: events.AgentLeft | None = None
        self.tools_contacted = False
        self._starts_ms = [exchange.caller_start_ms for exchange in self.exchanges]
        self._owners: dict[str, Exchange] = {}
        self._tools: dict[str, tuple[ToolUse, Exchange]] = {}
        self._owed_to: Exchange | None = None
        for event in log:
            self._take(event)
        if self.left:
            # A turn that the agent's leaving cut short is not what it left after.
            finished = [each for each in self.turns.values() if each.ended]
            (finished[-1] if finished else self.greeting).left = self.left

    def never_reached_tools(self, spec: RunSpec) -> bool:
        return spec.capabilities.tools_over_http and not self.tools_contacted

    def caller_heard_after(self, t_ms: float) -> float:
        """When the caller next makes a sound. Infinite if never."""
        starts = [
            each.caller_start_ms for each in self.exchanges if each.spoken and each.spoken.speech
        ]
        starts += [each.span[0] for each in self.asides.values()]
        return min((ms for ms in starts if ms > t_ms), default=math.inf)

    def _take(self, event: events.Event) -> None:
        match event:
            case events.TurnEnded():
                self.turns[event.turn_id].ended = event
                if event.ending != "barged_in":
                    self._owed_to = None
            case events.TurnNotTaken():
                self.not_taken.add(event.turn_id)
            case events.CallerThought():
                self.thoughts.append(event)
                self._at(event.span[0]).thinking.append(event.span)
            case events.CallerHungUp():
                self.caller_ending = event.why
            case events.AsideMade():
                self.asides[event.turn_id] = Aside(event.speech)
            case events.ResponseStarted():
                self._response(event.response_id, event.t_ms).inferred = event.inferred
                if event.is_filler:
                    self._take_filler(event.response_id)
            case events.StagesTimed():
                self._response(event.response_id, event.t_ms).stages = event.stages
            case events.ResponseEnded():
                self._response(event.response_id, event.t_ms).status = event.status
            case events.AgentTranscript():
                self._response(event.response_id, event.t_ms).pieces.append(event.text)
            case events.AudioPlayed():
                self._response(event.response_id, event.span[0]).played.append(event.span)
            case events.Interrupted():
                for response_id, dropped_ms in event.dropped_ms.items():
                    self._response(response_id, event.t_ms).dropped_ms += dropped_ms
            case events.ToolCalled() | events.ToolReturned() | events.ToolCancelled():
                self._take_tool(event)
            case events.ToolsContacted():
                self.tools_contacted = True
            case events.AgentLeft():
                self.left = event
                if event.call_id in self._tools:
                    self._tools[event.call_id][0].ended_call = True
            case events.CallerTranscript():
                self._last_heard(event.t_ms - event.age_ms).understood.append(event.text)
            case events.Usage():
                owner = self._owners.get(event.response_id or "") or self._at(event.t_ms)
                owner.usage.append(event)
            case events.HarnessStalled():
                self.stalls.append(event.span)
            case events.HarnessLag():
                self.lag = event
            case events.Notice():
                self.notices.append(event.message)
            case events.CallEnded():
                self.ended = event
                for response_id, unplayed_ms in event.unplayed_ms.items():
                    self._response(response_id, event.t_ms).unplayed_ms = unplayed_ms

    def _take_filler(self, response_id: str) -> None:
        self.responses[response_id].is_filler = True
        # It is heard before the response that it covers, which began first.
        self._owners[response_id].responses.sort(key=lambda e: not (e.is_filler or e.status))

    def _take_tool(
        self, event: events.ToolCalled | events.ToolReturned | events.ToolCancelled
    ) -> None:
        if isinstance(event, events.ToolCalled):
            use, owner = ToolUse(event), self._at(event.t_ms)
            if event.response_id is not None:
                self._response(event.response_id, event.t_ms)
                owner = self._owners[event.response_id]
            self._tools[event.call_id] = use, owner
            owner.tools.append(use)
        elif event.call_id in self._tools:
            use, owner = self._tools[event.call_id]
            if isinstance(event, events.ToolCancelled):
                use.withdrawn = use.returned_ms is None
            else:
                use.result, use.returned_ms = event.result, event.t_ms
                if not use.withdrawn:
                    self._owed_to = owner

    def _response(self, response_id: str, t_ms: float) -> Response:
        if response_id not in self.responses:
            owner = self._at(t_ms)
            # A tool's answer that starts while the caller is cutting in is no reply to the cut.
            if self._owed_to and t_ms < owner.caller_end_ms:
                owner = self._owed_to
            self._owed_to = None
            self.responses[response_id] = Response(t_ms)
            self._owners[response_id] = owner
            owner.responses.append(self.responses[response_id])
        return self.responses[response_id]

    def _last_heard(self, t_ms: float) -> Exchange | Aside:
        exchange = self._at(t_ms)
        since_ms = exchange.caller_start_ms
        asides = [each for each in self.asides.values() if since_ms <= each.span[0] <= t_ms]
        return asides[-1] if asides else exchange

    def _at(self, t_ms: float) -> Exchange:
        return self.exchanges[max(0, bisect_right(self._starts_ms, t_ms) - 1)]
