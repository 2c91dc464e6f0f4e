"""A file's bytes and the wanted data, to the bytes to save."""

import json
import re
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

from pydantic import JsonValue

from voxarena.catalog.composer import TOO_DEEP
from voxarena.catalog.parsing import escape_for_yaml, parse_document
from voxarena.catalog.rewrite import emit
from voxarena.catalog.rewrite.plain import plain, same
from voxarena.catalog.rewrite.spans import spans_of
from voxarena.catalog.rewrite.splicer import Splicer
from voxarena.catalog.text import TOO_LARGE, decode
from voxarena.core.errors import FileError
from voxarena.core.limits import MAX_FILE_BYTES, MAX_NESTING

_UNUSUAL = "this edit cannot be made without disturbing the file's layout; make it in a text editor"


def rewrite(original: bytes | None, wanted: JsonValue, path: Path) -> bytes:
    """Raises `FileError` rather than give bytes that would not be read back as `wanted`."""
    refuse_unwritable(wanted, path)
    is_json = path.suffix.lower() == ".json"
    typed = "" if original is None else decode(original, path)
    if original is not None and _reads_as(typed, wanted, path):
        return original
    for literals in (True, False):
        if original is None:
            text = _fresh(wanted, is_json, literals)
        else:
            text = _with_line_ends_of(typed, _spliced(typed, wanted, path, literals))
        with suppress(FileError):
            if _reads_as(text, wanted, path):
                saved = text.encode(json.detect_encoding(original or b""))
                break
    else:
        # What passes a limit is refused in the reader's own words.
        parse_document(json.dumps(wanted, ensure_ascii=False), path.with_suffix(".json"))
        raise FileError(path, _UNUSUAL)
    if len(saved) > MAX_FILE_BYTES:
        raise FileError(path, TOO_LARGE)
    return saved


def refuse_unwritable(wanted: JsonValue, path: Path) -> None:
    if _depth(wanted) > MAX_NESTING:
        raise FileError(path, TOO_DEEP)
    try:
        size = len(json.dumps(wanted, ensure_ascii=False, allow_nan=False).encode())
    except ValueError as error:
        raise FileError(path, "it holds half of a character, or a number with no end") from error
    if size > MAX_FILE_BYTES:
        raise FileError(path, TOO_LARGE)


def _depth(value: JsonValue) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


def _reads_as(text: str, wanted: JsonValue, path: Path) -> bool:
    root = parse_document(text, path).root
    return _matches(plain(root), root.data, wanted)


def _matches(as_text: JsonValue, as_data: JsonValue, wanted: JsonValue) -> bool:
    """A number that stands where text belongs may be asked for as either."""
    if isinstance(as_text, dict) and isinstance(as_data, dict) and isinstance(wanted, dict):
        return as_text.keys() == wanted.keys() and all(
            _matches(as_text[key], as_data[key], each) for key, each in wanted.items()
        )
    if isinstance(as_text, list) and isinstance(as_data, list) and isinstance(wanted, list):
        return len(as_text) == len(wanted) and all(map(_matches, as_text, as_data, wanted))
    return same(as_text, wanted) or same(as_data, wanted)


def _fresh(wanted: JsonValue, is_json: bool, literals: bool) -> str:
    if is_json:
        return json.dumps(wanted, ensure_ascii=False, indent=2) + "\n"
    return emit.document(wanted, literals)


def _spliced(typed: str, wanted: JsonValue, path: Path, literals: bool) -> str:
    is_json = path.suffix.lower() == ".json"
    text = "\n".join(line for line, _ in _lines(typed))
    text = escape_for_yaml(text) if is_json else text
    root = spans_of(text, path, is_json)
    if isinstance(root.node.value, list) and isinstance(wanted, dict) and "turns" in wanted:
        # A list of turns that gains a name or waits.
        body = text[root.start : root.end]
        body = f"turns:\n{body}" if root.is_block else f'{{"turns": {body}}}'
        text = text[: root.start] + body + text[root.end :]
        root = spans_of(text, path, is_json)
    return Splicer(text, is_json, literals).document(root, wanted).removesuffix("\n") + "\n"


def _lines(text: str) -> list[tuple[str, str]]:
    """Each with its trailing spaces and line break. The last has no break, and may be empty."""
    parts = re.split(r"(\r\n?|\n)", text)
    return [
        (bare := line.rstrip(" \t"), line[len(bare) :] + end)
        for line, end in zip(parts[::2], [*parts[1::2], ""], strict=True)
    ]


def _with_line_ends_of(typed: str, text: str) -> str:
    old = _lines(typed)
    new = text.split("\n")[:-1]
    usual = old[0][1].lstrip(" \t") or "\n"
    ends = [usual] * len(new)
    matcher = SequenceMatcher(None, [line for line, _ in old[:-1]], new)
    for was, at, size in matcher.get_matching_blocks():
        ends[at : at + size] = [end for _, end in old[was : was + size]]
    if old[-1][0] and old[-1][0] == new[-1]:
        ends[-1] = old[-1][1]
    return "".join(line + end for line, end in zip(new, ends, strict=True))
