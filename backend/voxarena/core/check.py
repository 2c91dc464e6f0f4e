"""The contract that a check fulfils, and the evidence that it is given."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from voxarena.core.events import AgentLeft, TurnEnding
from voxarena.core.manifest import CheckResult, ToolCall
from voxarena.core.script import Turn
from voxarena.core.spec import RunSpec


@dataclass(frozen=True)
class Latencies:
    first_audio_ms: float | None = None
    answer_ms: float | None = None
    padding_ms: float | None = None
    dead_air_ms: float | None = None
    cut_in: bool | None = None


@dataclass(frozen=True)
class Stop:
    """What the agent did when the next turn cut in. Either a latency, or why there is none."""

    at_ms: float | None = None
    latency_ms: float | None = None
    why_not: str | None = None


@dataclass(frozen=True)
class Hold:
    """What the agent did at a backchannel or a cough. Either a verdict, or why there is none."""

    held: bool | None = None
    stop_ms: float | None = None
    why_not: str | None = None


@dataclass(frozen=True)
class Words:
    """The text of what was heard. None where there was speech that could not be put in words."""

    caller: str | None
    agent: str | None
    answer: str | None
    """The part of the agent's words that follows the last tool result."""
    recognised: bool = False
    problem: str | None = None


@dataclass(frozen=True)
class HeardTurn:
    turn: Turn
    ending: TurnEnding
    caller_end_ms: float
    reply_ms: float | None
    """When the agent first spoke. None if it never did."""
    answer_missing: bool
    """A tool returned, and the agent never took it up."""
    words: Words
    tool_calls: list[ToolCall]
    latencies: Latencies
    stop: Stop | None
    """None unless the script has the next turn cut in."""
    greeting_calls: tuple[ToolCall, ...] = ()
    """On the first turn: the calls that the agent made before the caller spoke."""
    greeting_words: Words | None = None
    """On the first turn: what the agent said before the caller spoke, if anything."""
    greeting_ms: float | None = None
    caller_start_ms: float | None = None
    hold: Hold | None = None
    """None unless this turn is a backchannel or a cough."""
    left: AgentLeft | None = None
    """Set if the agent ended the call after this turn."""
    tools_unreached: bool = False
    """The mocks were served over HTTP, and the agent never came to them."""

    @property
    def needs_reply(self) -> bool:
        """An agent that was meant to end the call, and did, need not speak too."""
        as_expected = self.left and self.turn.expect and self.turn.expect.ends_call
        return self.turn.behavior.needs_reply and not (as_expected and self.reply_ms is None)

    @property
    def moment_ms(self) -> float:
        """Where a person should start listening to judge the reply."""
        return self.caller_end_ms if self.reply_ms is None else self.reply_ms


class Check(ABC):
    """One is made for each call, and sees that call's finished turns in order."""

    def __init__(self, spec: RunSpec) -> None:
        self.spec = spec

    @abstractmethod
    def check(self, heard: HeardTurn) -> Iterable[CheckResult]:
        """Give no row where there is nothing to check."""
