"""The caller's side: fixed turns, and what is expected of the agent."""

from itertools import takewhile
from pathlib import Path
from typing import Literal

from pydantic import Field, JsonValue

from voxarena.core.limits import MAX_CLIP_S, MAX_TURN_CHARS
from voxarena.core.model import Model
from voxarena.core.waits import Waits


class ExpectedCall(Model):
    tool: str
    args: dict[str, JsonValue] = {}


class Expect(Model):
    intent: str | None = None
    tool: str | None = None
    args: dict[str, JsonValue] = {}
    tools: list[ExpectedCall] | Literal["any"] | None = None
    ordered: bool = False
    response_contains: list[str] = []
    response_contains_any: list[str] = []
    response_excludes: list[str] = []
    response_matches: list[str] = []
    interrupted: bool | None = None
    max_ttfa_ms: float | None = Field(default=None, ge=0)
    speaks: bool | None = None
    """Whether the agent should break the caller's silence."""

    @property
    def calls(self) -> list[ExpectedCall] | None:
        """The calls that must be made, and no others. None when any call will do."""
        if self.tools == "any":
            return None
        if self.tools is not None:
            return self.tools
        return [ExpectedCall(tool=self.tool, args=self.args)] if self.tool else []


BehaviorType = Literal["sequential", "barge_in", "backchannel", "cough", "pause", "silent"]

BACKCHANNEL = "mm-hm"
_PAUSE_MS = 1_000
_SILENCE_MS = 10_000


class Behavior(Model):
    type: BehaviorType = "sequential"
    delay_ms: float = Field(default=600, ge=0, le=600_000)
    """From the start of the agent's speech to a barge-in, a backchannel or a cough."""
    duration_ms: float | None = Field(default=None, ge=200, le=MAX_CLIP_S * 1000)
    """Of a pause or a silence."""
    after: str | None = None
    """The words of the text that a pause follows."""
    at_ms: float | None = Field(default=None, gt=0)
    """How far into a recording the pause comes."""

    @property
    def is_aside(self) -> bool:
        """It sounds during the agent's turn, and does not ask for the floor."""
        return self.type in ("backchannel", "cough")

    @property
    def needs_reply(self) -> bool:
        return not self.is_aside and self.type != "silent"

    @property
    def quiet_ms(self) -> float:
        return self.duration_ms or (_SILENCE_MS if self.type == "silent" else _PAUSE_MS)


class Evaluation(Model):
    """A requirement in plain language, for the judge to rule on."""

    name: str = Field(min_length=1, max_length=100)
    prompt: str = Field(min_length=1, max_length=MAX_TURN_CHARS)


class Turn(Model):
    id: str
    text: str | None = None
    audio: str | None = None
    category: str | None = None
    behavior: Behavior = Behavior()
    expect: Expect | None = None
    evaluations: list[Evaluation] = []

    @property
    def words(self) -> str | None:
        """What the caller says, where that is known."""
        is_default = self.behavior.type == "backchannel" and not self.audio
        return self.text or (BACKCHANNEL if is_default else None)


class Script(Model):
    name: str | None = None
    description: str | None = None
    waits: Waits = Waits()
    turns: list[Turn]
    """A file holds 1 to MAX_TURNS. A real recording has as many as were spoken."""
    evaluations: list[Evaluation] = []
    """Of the whole call."""
    expect_state: dict[str, JsonValue] = {}
    """A subset of the mocks' state at the end of the call."""
    source: Path | None = None
    """The file that holds the turns. Their audio is looked for beside it."""
    lines: dict[str, int] = {}
    """By turn id: where it starts in that file."""

    def after(self, index: int) -> tuple[list[Turn], Turn | None]:
        """The asides during the reply to a turn, and the next turn to take the floor.

        The index of the greeting is -1.
        """
        later = self.turns[index + 1 :]
        asides = list(takewhile(lambda turn: turn.behavior.is_aside, later))
        return asides, next(iter(later[len(asides) :]), None)
