"""Lays a collection's entries out again, each with the comments that were its own."""

import re
from itertools import pairwise

from voxarena.catalog.rewrite.pairing import Slot
from voxarena.catalog.rewrite.spans import Span, line_start

_COMMENT = re.compile(r"#[^\n]*")


def column_of(text: str, index: int) -> int:
    return index - line_start(text, index)


def block_layout(text: str, span: Span, slots: list[Slot], bodies: list[str]) -> str:
    """A deleted list item takes the comments just above it along. Any others stay."""
    entries = span.entries
    is_list = isinstance(span.node.value, list)
    indent = " " * column_of(text, entries[0].start)
    above = [text[span.start : entries[0].start].split("\n")[:-1]]
    above += [text[one.end : other.start].split("\n")[1:-1] for one, other in pairwise(entries)]
    spacing = [""] if is_list and above[-1][:1] == [""] else []
    kept = {slot.origin for slot in slots}
    orphans: list[str] = []
    for was, lines in enumerate(above):
        if was in kept:
            above[was], orphans = orphans + lines, []
            continue
        while is_list and lines and lines[-1]:
            lines.pop()
        orphans += lines if any(lines) else []
    written: list[str] = []
    for at, (slot, body) in enumerate(zip(slots, bodies, strict=True)):
        lines = [] if slot.origin is None else above[slot.origin]
        if at == 0:
            lines = lines[next((n for n, line in enumerate(lines) if line), len(lines)) :]
            if lines and slot.origin and is_list and not span.place:
                # Or they would be taken for the file's heading, and stay when the item moves on.
                lines = ["", *lines]
        elif not slot.origin:
            lines = spacing + lines
        written += [*lines, indent + body]
    laid_out = "\n".join(written + orphans).rstrip("\n")
    return laid_out.lstrip(" ") if column_of(text, span.start) else laid_out


def flow_layout(text: str, span: Span, slots: list[Slot], bodies: list[str]) -> str:
    entries = span.entries
    opening, closing = text[span.start : entries[0].start], text[entries[-1].end : span.end]
    gaps = [text[one.end : other.start] for one, other in pairwise(entries)]
    if [slot.origin for slot in slots] == list(range(len(entries))):
        return opening + "".join(map("".join, zip(bodies, [*gaps, closing], strict=True)))
    if "#" not in "".join([opening, *gaps, closing]):
        fresh = "," + opening[opening.index("\n") :] if "\n" in opening else ", "
        return opening + (gaps[0] if gaps else fresh).join(bodies) + closing
    # Comments need an entry to a line: each has those above it, and the one beside it.
    indent = "\n" + " " * column_of(text, entries[0].start)
    beside, _, below = zip(*(gap.partition("\n") for gap in [opening, *gaps, closing]), strict=True)
    laid_out = beside[0].rstrip()
    for slot, body in zip(slots, bodies, strict=True):
        was = slot.origin
        own_above = [] if was is None else _COMMENT.findall(below[was])
        own_beside = [] if was is None else _COMMENT.findall(beside[was + 1])
        for line in [*own_above, "  ".join([f"{body},", *own_beside])]:
            laid_out += indent + line
    return indent.join([laid_out, *_COMMENT.findall(below[-1]), closing[-1]])
