"""The job: a prompt, tools with their mocks, and a starting state."""

from pathlib import Path

from pydantic import Field, JsonValue

from voxarena.core.agent import ToolDeclaration
from voxarena.core.events import Leaving
from voxarena.core.model import Model


class Outcome(Model):
    """What a mocked tool does. Values may hold `${args.NAME}` and `${state.KEY}`."""

    result: JsonValue = None
    """Filled in after the changes to the state."""
    error: str | None = None
    """The agent gets `{"error": ...}` in place of a result."""
    delay_ms: float | None = Field(default=None, ge=0, le=600_000)
    set: dict[str, JsonValue] = {}
    add: dict[str, JsonValue] = {}
    subtract: dict[str, JsonValue] = {}
    append: dict[str, JsonValue] = {}

    @property
    def changes(self) -> dict[str, dict[str, JsonValue]]:
        """In the order in which they are made."""
        return {"set": self.set, "add": self.add, "subtract": self.subtract, "append": self.append}


class Case(Outcome):
    """An outcome with conditions, keyed by an argument's name or by a path into the state."""

    when: dict[str, JsonValue] = {}
    """A list allows any of its items."""
    when_above: dict[str, JsonValue] = {}
    when_below: dict[str, JsonValue] = {}

    @property
    def conditions(self) -> dict[str, dict[str, JsonValue]]:
        return {"when": self.when, "when_above": self.when_above, "when_below": self.when_below}


class Mock(Outcome):
    """The first case that fits is the outcome. If none does, the mock's own keys are."""

    cases: list[Case] = []


class Tool(ToolDeclaration):
    mock: Mock | None = None
    handler: str | None = None
    """`file.py:function`, in place of a mock."""
    ends_call: Leaving | None = None
    """A result that is no error ends the call in this way."""

    @property
    def properties(self) -> dict[str, dict[str, JsonValue]]:
        """Each declared argument's schema."""
        declared = self.parameters.get("properties")
        if not isinstance(declared, dict):
            return {}
        return {name: each if isinstance(each, dict) else {} for name, each in declared.items()}


class Template(Model):
    id: str
    name: str | None = None
    description: str | None = None
    system_prompt: str
    first_message: str | None = None
    tools: list[Tool] = []
    state: dict[str, JsonValue] = {}
    source: Path | None = None
    """The file that it was read from. Handlers are looked for beside it."""
