"""What a brain is told, and what it may give back."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator
from dataclasses import dataclass, field

from pydantic import JsonValue

from voxarena.core.events import Notice, Tokens, ToolCalled
from voxarena.providers.cascade.base_stages import Stage


@dataclass
class CallerSaid:
    text: str


@dataclass
class AgentSaid:
    text: str = ""
    """Only what the caller heard, once the response has been cut."""
    calls: list[ToolCalled] = field(default_factory=list)
    results: dict[str, JsonValue] = field(default_factory=dict)
    """By call id. A call that was given up on has none."""


@dataclass(frozen=True)
class ToolRequest:
    name: str
    args: dict[str, JsonValue]
    malformed_args: str | None = None


History = list[CallerSaid | AgentSaid]
Thought = str | ToolRequest | Tokens | Notice
"""A string is one or more whole sentences to speak."""


class Brain(Stage, ABC):
    @abstractmethod
    def respond(self, history: History) -> AsyncGenerator[Thought]:
        """One response: to the caller's words, or to the results of the last one's calls."""
