"""The job: a prompt, tools with their mocks, and a starting state."""

from pathlib import Path

from pydantic import JsonValue

from voxarena.core.agent import ToolDeclaration
from voxarena.core.model import Model


class Mock(Model):
    result: JsonValue = None


class Tool(ToolDeclaration):
    mock: Mock | None = None
    handler: str | None = None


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
