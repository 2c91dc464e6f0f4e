"""Plain data, with where each value stood in its file and how it was typed."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from pydantic import JsonValue

from voxarena.core.errors import FileError


@dataclass(frozen=True)
class Node:
    value: "dict[str, Node] | list[Node] | str | int | float | bool | None"
    line: int | None = None
    """For a mapping's value, the line of its key."""
    typed: str | None = None
    """A number or a boolean as it was typed, for the keys that hold text."""

    @classmethod
    def of(cls, data: JsonValue) -> "Node":
        """For data that comes from no file."""
        if isinstance(data, dict):
            return cls({key: cls.of(item) for key, item in data.items()})
        if isinstance(data, list):
            return cls([cls.of(item) for item in data])
        return cls(data)

    @property
    def data(self) -> JsonValue:
        if isinstance(self.value, dict):
            return {key: item.data for key, item in self.value.items()}
        if isinstance(self.value, list):
            return [item.data for item in self.value]
        return self.value

    @property
    def entries(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> "list[Node]":
        """A lone value is a list of one, and entries that were left empty do not count."""
        listed = self.value if isinstance(self.value, list) else [self]
        return [item for item in listed if not item.is_empty]

    @property
    def is_empty(self) -> bool:
        return self.value is None or (isinstance(self.value, str) and not self.value.strip())

    def at(self, *steps: str | int) -> "Node":
        """The node at that place, or the nearest one on the way to it."""
        node = self
        for step in steps:
            if isinstance(step, str):
                node = node.entries.get(step, node)
            elif step < len(items := node.items):
                node = items[step]
        return node


class NodeError(FileError):
    """A fault at one value, which an editor can point at where there is no line."""

    def __init__(self, path: Path | str, cause: str, node: Node) -> None:
        super().__init__(path, cause, node.line)
        self.node = node


@dataclass(frozen=True)
class Document:
    root: Node
    path: Path | None = None
    """Where it is, or would be, saved. None for one that has no place on disk."""
    label: str = field(default="document", kw_only=True)

    def error(self, node: Node, cause: str) -> FileError:
        return NodeError(self.path or self.label, cause, node)

    def part(self, node: Node) -> "Document":
        return Document(node, self.path, label=self.label)


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    names = {name.casefold(): name for name in known}
    if nearest := get_close_matches(word.casefold()[:100], names, n=1):
        return f"did you mean {names[nearest[0]]!r}?"
    return f"known: {', '.join(names.values()) or 'none'}"
