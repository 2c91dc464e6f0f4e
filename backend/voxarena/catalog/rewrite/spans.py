"""Where each value stands in a file's text, from the marks on ruamel's events."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import JsonValue
from ruamel.yaml import YAML, events

from voxarena.catalog.composer import Composer, Place
from voxarena.catalog.document import Node
from voxarena.catalog.rewrite.plain import plain

_TO_DASH = re.compile(r"(?:\s|#[^\n]*+)*+")
_COLON = re.compile(r"(?: *:)?")
_COMMENT_LINE = re.compile(r"\n+( *)#[^\n]*")


@dataclass
class Span:
    node: Node
    place: Place
    event: Any
    start: int
    end: int
    entries: "list[Entry]" = field(default_factory=list)

    @property
    def data(self) -> JsonValue:
        return plain(self.node, self.place)

    @property
    def is_alias(self) -> bool:
        return isinstance(self.event, events.AliasEvent)

    @property
    def is_block(self) -> bool:
        return isinstance(self.event, events.CollectionStartEvent) and not self.event.flow_style


@dataclass
class Entry:
    """A key or a dash, and its value. In a block, the comments that trail it too."""

    key: str | None
    value: Span
    start: int
    head_end: int
    """After the key, or the dash."""
    end: int
    merges: bool = False


def spans_of(text: str, path: Path, is_json: bool) -> Span:
    """`text` is one that `parse_document` accepts, with the line ends that it would give it."""
    mapper = _Mapper(text, path, is_json)
    mapper.compose()
    return next(span for span, _ in mapper.levels[0] if not span.node.is_empty)


def line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1


def line_end(text: str, index: int) -> int:
    found = text.find("\n", index)
    return len(text) if found < 0 else found


class _Mapper(Composer):
    def __init__(self, text: str, path: Path, is_json: bool) -> None:
        self._text = text
        self._previous: Any = None
        self._latest: Any = None
        self.levels: list[list[tuple[Span, Any]]] = [[]]
        super().__init__(self._events(), path, is_json)

    def _events(self) -> Iterator[Any]:
        for event in YAML(typ="safe", pure=True).parse(self._text.replace("\t", " ", self._tabs)):
            self._previous, self._latest = self._latest, event
            yield event

    @property
    def _tabs(self) -> int:
        """JSON may be indented with them."""
        return -1 if self._is_json else 0

    def _node(self, event: Any, place: Place, in_flow: bool = False) -> Node:
        key = self._previous
        self.levels.append([])
        node = super()._node(event, place, in_flow)
        span = Span(node, place, event, event.start_mark.index, self._latest.end_mark.index)
        for child, child_key in self.levels.pop():
            span.entries.append(self._entry(span, child, child_key))
        if span.is_block:
            span.start, span.end = span.entries[0].start, span.entries[-1].end
            if isinstance(node.value, list):
                span.start = self._above_comments(span)
        elif getattr(event, "style", None) in ("|", ">"):
            span.end = span.start + len(self._text[span.start : span.end].rstrip())
        self.levels[-1].append((span, key))
        return node

    def _entry(self, parent: Span, value: Span, key: Any) -> Entry:
        text, event = self._text, value.event
        if isinstance(parent.node.value, dict):
            name = str(value.place[-1])
            entry = Entry(name, value, key.start_mark.index, key.end_mark.index, value.end)
            entry.merges = name == "<<" and not key.style
        elif parent.is_block:
            dash = self._dash(parent)
            entry = Entry(None, value, dash, dash + 1, value.end)
        else:
            entry = Entry(None, value, value.start, value.start, value.end)
        if isinstance(event, events.ScalarEvent) and not (
            event.value or event.style or event.anchor or event.tag
        ):
            # An empty value is marked at whatever token comes next.
            value.start = value.end = entry.end = _past(_COLON, text, entry.head_end)
        if parent.is_block:
            column = entry.start - line_start(text, entry.start)
            entry.end = line_end(text, value.end)
            while (comment := _COMMENT_LINE.match(text, entry.end)) and len(comment[1]) > column:
                entry.end = comment.end()
        return entry

    def _dash(self, sequence: Span) -> int:
        if sequence.entries:
            return _past(_TO_DASH, self._text, sequence.entries[-1].end)
        # A list that is not indented under its key is marked after its first dash.
        mark: int = sequence.event.end_mark.index
        return mark - 1 if self._text[mark - 1 : mark] == "-" else mark

    def _above_comments(self, sequence: Span) -> int:
        """The comments just above the first item are its own, unless they head the file."""
        text = self._text
        first = start = line_start(text, sequence.start)
        if text[start : sequence.start].strip():
            return sequence.start
        while start and self._comment_ends_at(start):
            start = line_start(text, start - 1)
        others = [line_start(text, entry.start) for entry in sequence.entries[1:]]
        is_habit = 2 * sum(map(self._comment_ends_at, others)) > len(others)
        return start if start or is_habit else first

    def _comment_ends_at(self, start: int) -> bool:
        return self._text[line_start(self._text, start - 1) : start].lstrip().startswith("#")


def _past(pattern: re.Pattern[str], text: str, index: int) -> int:
    found = pattern.match(text, index)
    return found.end() if found else index
