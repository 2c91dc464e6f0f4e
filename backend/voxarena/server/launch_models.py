"""What is asked of the launch routes, and what they answer."""

from typing import Annotated

from pydantic import Field, JsonValue, StringConstraints

from voxarena.core.limits import MAX_AGENTS_PER_LAUNCH, MAX_TURNS
from voxarena.core.model import Model


class TypedAgent(Model):
    """An agent that has no file."""

    provider: str
    model: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] | None = None
    options: dict[str, JsonValue] = {}


class Launch(Model):
    agents: list[str | TypedAgent] = Field(min_length=1, max_length=MAX_AGENTS_PER_LAUNCH)
    """A string names an agent file."""
    template: str | None = None
    script: str | None = None
    """A path inside the workdir."""
    num_turns: int | None = Field(default=None, ge=1, le=MAX_TURNS)
    transport: str | None = None


class Launched(Model):
    run_ids: list[str]


class Preflight(Model):
    ready: bool
    """No key is missing, and there is no problem."""
    missing_keys: list[str]
    downloads: list[str]
    """Models that will be fetched before the call."""
    problems: list[str]
    warnings: list[str]
    command: str
    """The same launch for a POSIX shell, to be run in the workdir."""
    turns: int | None
    """How many turns each call will have."""
