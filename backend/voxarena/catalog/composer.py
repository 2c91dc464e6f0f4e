"""Builds nodes from YAML events, and stops reading at the first limit that is passed."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ruamel.yaml import events

from voxarena.catalog.document import Node
from voxarena.core.errors import FileError
from voxarena.core.limits import (
    MAX_ALIASED_VALUES,
    MAX_FILE_BYTES,
    MAX_NESTING,
    MAX_TURNS,
    MAX_VALUES,
)

TOO_DEEP = f"nesting is deeper than the limit of {MAX_NESTING} levels"
TOO_MANY_TURNS = f"there are more turns than the limit of {MAX_TURNS}"

_TURN_LISTS = [(), ("turns",), ("utterances",), ("utterances", "turns")]
_NULLS = {"", "~", "null", "Null", "NULL"}
_BOOLEANS = {"true", "True", "TRUE", "false", "False", "FALSE"}
# JSON's numbers only, so that 007, +1555 and 0x1F stay the codes that they were meant as.
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,99})((?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)")
_CURLY_QUOTED = re.compile("[“„]([^“”]*)[”“]|‘([^‘]*)’")
_CORE_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "map", "seq")}
_TEXT_TAG = "tag:yaml.org,2002:str"

Place = tuple[str | int, ...]


class Composer:
    def __init__(self, stream: Iterator[Any], path: Path, is_json: bool) -> None:
        self._is_json = is_json
        self._stream = stream
        self._path = path
        self._anchors: dict[str, Node] = {}
        self._values = 0
        self._aliased_values = 0
        self._aliased_chars = 0

    def compose(self) -> Node:
        root = Node(None)
        for event in self._stream:
            if isinstance(event, events.NodeEvent):
                node = self._node(event, ())
                if root.is_empty:
                    root = node
                elif not node.is_empty:
                    raise self._error(event, "a second document starts here; remove the '---'")
        return root

    def _node(self, event: Any, place: Place, in_flow: bool = False) -> Node:
        self._values += 1
        if self._values > MAX_VALUES:
            raise self._error(event, f"there are more values than the limit of {MAX_VALUES:,}")
        if len(place) > MAX_NESTING:
            raise self._error(event, TOO_DEEP)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                cause = (
                    f"the alias *{event.anchor} follows no finished anchor; quote it if it is text"
                )
                raise self._error(event, cause)
            self._count_expansion(self._anchors[event.anchor], len(place), event)
            return replace(self._anchors[event.anchor], line=_line(event))
        if event.tag and event.tag != _TEXT_TAG and event.tag not in _CORE_TAGS:
            raise self._error(
                event, f"the tag {event.tag!r} is not supported; quote it if it is text"
            )
        if isinstance(event, events.ScalarEvent):
            node = self._scalar(event, in_flow)
        elif isinstance(event, events.SequenceStartEvent):
            node = self._sequence(event, place)
        else:
            node = self._mapping(event, place)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._stream), events.CollectionEndEvent):
            yield event

    def _sequence(self, start: Any, place: Place) -> Node:
        items: list[Node] = []
        filled = 0
        previous = None
        for event in self._children():
            self._refuse_split_number(previous, event)
            items.append(self._node(event, (*place, len(items)), bool(start.flow_style)))
            filled += not items[-1].is_empty
            if filled > MAX_TURNS and place in _TURN_LISTS:
                raise self._error(event, TOO_MANY_TURNS)
            previous = event
        return Node(items, _line(start))

    def _mapping(self, start: Any, place: Place) -> Node:
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        in_flow = bool(start.flow_style)
        previous = None
        for event in self._children():
            if not isinstance(event, events.ScalarEvent):
                raise self._error(event, "a key must be text; put text that has braces in quotes")
            self._refuse_split_number(previous, event)
            name = self._scalar(event, in_flow).value
            key = name if isinstance(name, str) else event.value
            previous = next(self._stream)
            value = self._node(previous, (*place, key), in_flow)
            if key == "<<" and not event.style:
                for source in value.items:
                    if not isinstance(source.value, dict):
                        raise self._error(event, "'<<' can merge only mappings")
                    merged = source.value | merged
            elif key in own:
                raise self._error(event, f"duplicate key {key!r}, first on line {own[key].line}")
            else:
                own[key] = replace(value, line=_line(event))
        return Node(merged | own, _line(start))

    def _scalar(self, event: Any, in_flow: bool) -> Node:
        line = _line(event)
        try:
            # JSON escapes an emoji as two halves, which YAML leaves apart.
            text = event.value.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            raise self._error(event, "a \\u escape holds only half of a character") from None
        if event.style or event.tag == _TEXT_TAG:
            return Node(text, line)
        if quoted := _CURLY_QUOTED.fullmatch(text):
            return Node(quoted[1] or quoted[2] or "", line)
        if in_flow and text.startswith(("“", "‘", "„")):
            raise self._error(event, "curly quotes do not hold text together; use straight ones")
        if text in _NULLS:
            return Node(None, line)
        if text in _BOOLEANS:
            return Node(text.lower() == "true", line, text)
        if (number := _NUMBER.fullmatch(text)) and math.isfinite(float(text)):
            return Node(float(text) if number[1] else int(text), line, text)
        return Node(text, line)

    def _count_expansion(self, node: Node, depth: int, alias: Any) -> None:
        self._aliased_values += 1
        self._aliased_chars += len(node.value) if isinstance(node.value, str) else 0
        self._aliased_chars += sum(map(len, node.entries))
        if self._aliased_values > MAX_ALIASED_VALUES or self._aliased_chars > MAX_FILE_BYTES:
            limit = f"{MAX_ALIASED_VALUES:,} values or {MAX_FILE_BYTES >> 20} MB"
            raise self._error(alias, f"aliases expand past the limit of {limit}")
        if depth > MAX_NESTING:
            raise self._error(alias, TOO_DEEP)
        for child in node.value if isinstance(node.value, list) else node.entries.values():
            self._count_expansion(child, depth + 1, alias)

    def _refuse_split_number(self, left: Any, right: Any) -> None:
        if not self._is_json and _splits_a_number(left, right):
            cause = "a comma splits this number in two; quote the number, or add a space"
            raise self._error(right, cause)

    def _error(self, event: Any, cause: str) -> FileError:
        return FileError(self._path, cause, _line(event))


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _splits_a_number(left: Any, right: Any) -> bool:
    """As in `[$1,250]`, which YAML reads as two items."""
    return (
        all(isinstance(each, events.ScalarEvent) and not each.style for each in (left, right))
        and right.start_mark.index == left.end_mark.index + 1
        and bool(re.search(r"(?<![0-9])[0-9]{1,3}$", left.value[-4:]))
        and bool(re.match(r"[0-9]{3}(?![0-9])", right.value))
    )
