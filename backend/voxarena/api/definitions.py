"""Agents and callers written in Python. They are then read as their files would be."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, JsonValue

from voxarena.catalog.document import Document, Node
from voxarena.core import agent, script


class Agent(agent.Agent):
    """Who is called: a provider, with its model and options."""

    name: str = ""
    """The provider's, unless given."""


class Turn(script.Turn):
    """One thing that the caller says or does, and what is expected in reply."""

    id: str = ""
    """`t1`, `t2` and so on by its place, unless given."""


AgentLike = Agent | str | Path
CallerLike = script.Script | str | Path


def agent_document(given: Agent) -> Document:
    fields = _given(given)
    return Document(Node.of(fields.pop("options", {}) | fields), label="Agent")


def caller_document(caller: script.Script, number: int) -> Document:
    fields = _given(caller)
    name = fields.setdefault("name", f"script {number}")
    for place, turn in enumerate(fields.get("turns", []), 1):
        turn["id"] = turn.get("id") or f"t{place}"
    return Document(Node.of(fields), label=name)


def _given(model: BaseModel) -> dict[str, Any]:
    """Only what was set, since a file's reader tells a default from a choice."""
    fields: dict[str, JsonValue] = model.model_dump(mode="json", exclude_unset=True)
    return {key: value for key, value in fields.items() if value is not None}
