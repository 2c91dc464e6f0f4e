"""The caller's side: fixed turns, and what is expected of the agent."""

from pathlib import Path
from typing import Literal

from pydantic import Field, JsonValue

from voxarena.core.limits import MAX_TURN_CHARS, MAX_TURNS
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

    @property
    def calls(self) -> list[ExpectedCall] | None:
        """The calls that must be made, and no others. None when any call will do."""
        if self.tools == "any":
            return None
        if self.tools is not None:
            return self.tools
        return [ExpectedCall(tool=self.tool, args=self.args)] if self.tool else []


class Behavior(Model):
    type: Literal["sequential", "barge_in"] = "sequential"
    delay_ms: float = Field(default=600, ge=0, le=600_000)
    """For a barge-in: from the start of the agent's speech to the start of the caller's."""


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


class Script(Model):
    name: str | None = None
    description: str | None = None
    waits: Waits = Waits()
    turns: list[Turn] = Field(min_length=1, max_length=MAX_TURNS)
    evaluations: list[Evaluation] = []
    """Of the whole call."""
    expect_state: dict[str, JsonValue] = {}
    """A subset of the mocks' state at the end of the call."""
    source: Path | None = None
    """The file that holds the turns. Their audio is looked for beside it."""
    lines: dict[str, int] = {}
    """By turn id: where it starts in that file."""
