"""Walks a file's values beside the wanted ones, and writes anew only those that differ."""

import json
import re

from pydantic import JsonValue

from voxarena.catalog.document import Node
from voxarena.catalog.rewrite import emit
from voxarena.catalog.rewrite.layout import block_layout, column_of, flow_layout
from voxarena.catalog.rewrite.pairing import Slot, pair_items, pair_keys
from voxarena.catalog.rewrite.plain import plain, same
from voxarena.catalog.rewrite.spans import Entry, Span, line_end, line_start

_COMMENT = re.compile(r"(?<!\S)#[^\n]*")


class Splicer:
    def __init__(self, text: str, is_json: bool, literals: bool) -> None:
        """`literals` allows new text of several lines to be written under `|`."""
        self._text = text
        self._is_json = is_json
        self._literals = literals
        self._anchors: dict[str, Node] = {}
        """What each anchor that has been written so far now holds."""

    def document(self, root: Span, wanted: JsonValue) -> str:
        body = self._kept(root, wanted)
        if body is None:
            body = self._flow(wanted, root) if self._is_json else emit.flow(wanted)
        return self._text[: root.start] + body + self._text[root.end :]

    def _kept(self, span: Span, wanted: JsonValue) -> str | None:
        """The span's text, edited within. None if it has to be replaced as a whole."""
        text = self._text[span.start : span.end]
        if span.is_alias:
            held = self._anchors.get(span.event.anchor)
            return text if held and same(plain(held, span.place), wanted) else None
        unchanged = same(span.data, wanted)
        # `[a: 1]` holds a mapping with no braces to add to.
        has_room = span.entries and (span.is_block or span.start < span.entries[0].start)
        if has_room and (slots := self._slots(span, wanted)):
            bodies = [self._entry(span, slot) for slot in slots]
            layout = block_layout if span.is_block else flow_layout
            text = layout(self._text, span, slots, bodies)
        elif span.entries or not unchanged:
            return None
        if span.event.anchor:
            self._anchors[span.event.anchor] = span.node if unchanged else Node.of(wanted)
        return text

    def _slots(self, span: Span, wanted: JsonValue) -> list[Slot]:
        if isinstance(wanted, list) and isinstance(span.node.value, list):
            return pair_items(span.entries, wanted)
        if isinstance(wanted, dict) and isinstance(span.node.value, dict):
            merged = self._merged(span)
            fits = merged is not None and merged.keys() <= wanted.keys()
            return pair_keys(span.entries, wanted, merged if fits else None)
        return []

    def _merged(self, span: Span) -> dict[str, JsonValue] | None:
        """What the mapping's `<<` brings. None if an anchor that it needs has changed or gone."""
        merged: dict[str, Node] = {}
        for value in (entry.value for entry in span.entries if entry.merges):
            is_list = isinstance(value.node.value, list) and not value.is_alias
            for source in [entry.value for entry in value.entries] if is_list else [value]:
                node = self._anchors.get(source.event.anchor) if source.is_alias else source.node
                if node is None or not isinstance(node.value, dict):
                    return None
                merged = node.value | merged
        return {key: plain(node, (*span.place, key)) for key, node in merged.items()}

    def _entry(self, parent: Span, slot: Slot) -> str:
        text = self._text
        old = None if slot.origin is None else parent.entries[slot.origin]
        if old and old.merges and (old.value.is_alias or isinstance(old.value.node.value, list)):
            return text[old.start : old.end]
        is_kept = old is not None and _means_the_same(old, slot)
        if old and is_kept and (kept := self._kept(old.value, slot.value)) is not None:
            head = text[old.start : old.head_end] if slot.key == old.key else self._flow(slot.key)
            before, after = text[old.head_end : old.value.start], text[old.value.end : old.end]
            return head + before + kept + after
        anchor = self._anchor_for(old, slot)
        if parent.is_block:
            return self._block_entry(parent, slot, old, anchor)
        head = "" if slot.key is None else f"{self._flow(slot.key)}: "
        style = getattr(old.value.event, "style", None) if old else None
        return head + anchor + self._flow(slot.value, parent, style)

    def _anchor_for(self, old: Entry | None, slot: Slot) -> str:
        """That of a replaced value. After a dash, it would go to a collection's first key."""
        if not old or old.value.is_alias or not old.value.event.anchor:
            return ""
        if slot.key is None and isinstance(slot.value, dict | list):
            return ""
        self._anchors[old.value.event.anchor] = Node.of(slot.value)
        return f"&{old.value.event.anchor} "

    def _block_entry(self, parent: Span, slot: Slot, old: Entry | None, anchor: str) -> str:
        style = getattr(old.value.event, "style", None) if old else None
        first, *rest = emit.block(slot.value, slot.key, style, self._literals).split("\n")
        if anchor:
            head = emit.block(0, slot.key, None, False).removesuffix(" 0")
            first = f"{head} {anchor}{first[len(head) + 1 :]}".rstrip()
        above: list[str] = []
        if old:
            beside, above = self._comments_of(old)
            first += beside
        indent = " " * column_of(self._text, parent.entries[0].start)
        lines = [line and indent + line for line in [*above, first, *rest]]
        return "\n".join(lines).removeprefix(indent)

    def _comments_of(self, entry: Entry) -> tuple[str, list[str]]:
        """The comment beside a replaced value, with its spacing, and the others in its entry."""
        text, value = self._text, entry.value
        beside, _, below = text[value.end : entry.end].partition("\n")
        within = text[entry.head_end : value.start]
        if getattr(value.event, "style", None) in ("|", ">"):
            header = _COMMENT.search(text, value.start, line_end(text, value.start))
            beside = f" {header[0]}" if header else ""
        elif value.is_block and (header := _COMMENT.search(within.partition("\n")[0])):
            beside, within = f" {header[0]}", within.partition("\n")[2]
        return beside, _COMMENT.findall(f"{within}\n{below}")

    def _flow(self, value: JsonValue, parent: Span | None = None, style: str | None = None) -> str:
        if not self._is_json:
            return emit.flow(value, style)
        text = self._text
        if not (parent and parent.entries and "\n" in text[parent.start : parent.entries[0].start]):
            return json.dumps(value, ensure_ascii=False)
        outer, inner = (_indent_at(text, each.start) for each in (parent, parent.entries[0]))
        laid_out = json.dumps(value, ensure_ascii=False, indent=inner.removeprefix(outer))
        return laid_out.replace("\n", f"\n{inner}")


def _means_the_same(old: Entry, slot: Slot) -> bool:
    """`7.50` is text under one key, and a number under another."""
    if slot.key is None or slot.key == old.key:
        return True
    return same(old.value.data, plain(old.value.node, (*old.value.place[:-1], slot.key)))


def _indent_at(text: str, index: int) -> str:
    line = text[line_start(text, index) : index]
    return line[: len(line) - len(line.lstrip())]
