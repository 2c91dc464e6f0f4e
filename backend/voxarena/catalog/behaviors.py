"""Finds the keys of a turn that its behaviour would silently ignore."""

import re

from voxarena.catalog.document import Document, Node
from voxarena.core.script import Turn

_ONLY_FOR = {"duration_ms": ("pause", "silent"), "after": ("pause",), "at_ms": ("pause",)}


def check_behavior(document: Document, node: Node, turn: Turn) -> None:
    kind = turn.behavior.type
    for key, kinds in _ONLY_FOR.items():
        if getattr(turn.behavior, key) is not None and kind not in kinds:
            cause = f"{key!r} is for a behavior of type {' or '.join(kinds)}"
            raise document.error(node.at("behavior", key), cause)
    if turn.keys and (turn.text or turn.audio or kind not in ("sequential", "barge_in")):
        cause = "'keys' take a turn of their own: no 'text' or 'audio', and sequential or barge_in"
        raise document.error(node.at("keys"), cause)
    if "keys" in node.entries and not (turn.keys or turn.text or turn.audio):
        raise document.error(node.at("keys"), "'keys' is empty; put a # in quotes")
    if turn.behavior.needs_reply and not (turn.text or turn.audio or turn.keys):
        raise document.error(node, f"turn {turn.id} has neither 'text' nor 'audio'")
    if turn.expect and turn.expect.speaks is not None and kind != "silent":
        raise document.error(node.at("expect", "speaks"), "'speaks' is for a silent turn")
    if turn.behavior.is_aside:
        _check_aside(document, node, turn)
    elif kind == "silent":
        _check_silence(document, node, turn)
    elif kind == "pause":
        _check_pause(document, node, turn)


def halves(turn: Turn) -> tuple[str, str] | None:
    """The text before and after a pause. None if it cannot be parted as asked."""
    words = (turn.text or "").split()
    cut = len(words) // 2
    if turn.behavior.after:
        wanted, bare = _bare(turn.behavior.after.split()), _bare(words)
        ends = range(len(wanted), len(words))
        cut = next((end for end in ends if bare[end - len(wanted) : end] == wanted), 0)
    return (" ".join(words[:cut]), " ".join(words[cut:])) if cut else None


def _bare(words: list[str]) -> list[str]:
    return [re.sub(r"\W", "", word).casefold() for word in words]


def _check_aside(document: Document, node: Node, turn: Turn) -> None:
    kind = turn.behavior.type
    for key in ("expect", "evaluations"):
        if getattr(turn, key):
            cause = f"a {kind} gets no reply of its own; put {key!r} on the turn that asks for one"
            raise document.error(node.at(key), cause)
    if kind == "cough" and turn.text:
        raise document.error(
            node.at("text"), "a cough has no 'text'; give 'audio' to play your own"
        )


def _check_silence(document: Document, node: Node, turn: Turn) -> None:
    for key in ("text", "audio"):
        if getattr(turn, key):
            raise document.error(node.at(key), f"a silent turn has no {key!r}")
    if turn.expect and turn.expect.max_ttfa_ms is not None:
        cause = "a silence has no time to first audio; expect 'speaks', and set its 'duration_ms'"
        raise document.error(node.at("expect", "max_ttfa_ms"), cause)


def _check_pause(document: Document, node: Node, turn: Turn) -> None:
    behavior, place = turn.behavior, node.at("behavior", "after")
    if behavior.after and behavior.at_ms:
        raise document.error(place, "give either 'after' or 'at_ms', not both")
    if behavior.after and turn.audio:
        raise document.error(place, "'after' cannot be found in a recording; give 'at_ms'")
    if not turn.audio and not behavior.at_ms and not halves(turn):
        if behavior.after:
            cause = f"the text does not have {behavior.after!r:.80} with more words after it"
            raise document.error(place, cause)
        raise document.error(node.at("text"), "a pause needs a text of two words or more")
