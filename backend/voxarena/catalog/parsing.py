"""YAML 1.2 or JSON, to a document. What the document means is checked elsewhere."""

import json
import re
from functools import lru_cache
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from voxarena.catalog.composer import TOO_DEEP, Composer
from voxarena.catalog.document import Document
from voxarena.catalog.text import TOO_LARGE, read_text
from voxarena.core.errors import FileError
from voxarena.core.limits import MAX_FILE_BYTES

# JSON allows these raw in a string; YAML refuses them or takes them for line breaks.
_SPECIAL_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_LONGEST_REMEMBERED = 100_000
_NO_BREAK_SPACE = "this line has a no-break space; use plain spaces"
_HINTS = [
    (r"\t", "this line has a tab; use spaces"),
    ("\xa0", _NO_BREAK_SPACE),
    ("[“”„]|‘.*’", "this line has curly quotes; use straight ones"),
    (r"^(<{7}|={7}|>{7})", "this is the marker of an unfinished merge"),
    (r"^\s*```", "this is a Markdown code fence; remove it"),
]
_YAML_HINTS = [
    (r'"[^"]{0,200}\\', "put text that has a backslash in single quotes"),
    (r"\$\{|: .*:( |$)", "put text that has ': ' or braces in quotes"),
]


def read_document(path: Path) -> Document:
    text = read_text(path)
    parse = _remembered if len(text) <= _LONGEST_REMEMBERED else parse_document
    return parse(text, path.absolute())


@lru_cache(maxsize=64)
def _remembered(text: str, path: Path) -> Document:
    """Finding one template by its id parses them all, and the panel does so on every request."""
    return parse_document(text, path)


def parse_document(text: str, path: Path) -> Document:
    """`path` names the text in errors, and makes it JSON by its suffix. It need not exist."""
    if len(text) > MAX_FILE_BYTES:
        raise FileError(path, TOO_LARGE)
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    lines = [line.rstrip(" \t") for line in text.split("\n")]
    text = "\n".join(lines)
    is_json = path.suffix.lower() == ".json"
    if is_json and text.strip():
        text = _json_as_yaml(text, lines, path)
    try:
        root = Composer(YAML(typ="safe", pure=True).parse(text), path, is_json).compose()
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1
        cause = f"not valid YAML: {error.problem}{_hint(lines, line, _HINTS + _YAML_HINTS)}"
        if error.context_mark and (start := error.context_mark.line + 1) != line:
            cause += f", {error.context} from line {start}"
        if "\xa0" in (before := "".join(lines[line - 2 : line - 1])) and ": " not in before:
            # The line before was read as text, so the parser stumbled one line late.
            line, cause = line - 1, f"not valid YAML: {_NO_BREAK_SPACE}"
        raise FileError(path, cause, line) from error
    except ReaderError as error:
        cause = f"the character U+{error.character:04X} is not allowed; is this a text file?"
        raise FileError(path, cause, text.count("\n", 0, error.position) + 1) from error
    except (AssertionError, ValueError, OverflowError) as error:
        # How ruamel meets an unknown %YAML version, and an escape beyond Unicode.
        raise FileError(path, f"not valid YAML: {error}") from error
    if root.is_empty:
        raise FileError(path, "the file is empty", 1)
    return Document(root, path)


def _json_as_yaml(text: str, lines: list[str], path: Path) -> str:
    """The JSON parser judges the syntax, but only the YAML one knows each value's line."""
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        hints = [*_HINTS[1:], (r"^\s*(//|/\*|#)", "JSON has no comments")]
        hint = _hint(lines, error.lineno, hints)
        if text[: error.pos].rstrip().endswith(",") and text[error.pos :].startswith(("]", "}")):
            hint = " (remove the trailing comma before this bracket)"
        raise FileError(path, f"not valid JSON: {error.msg}{hint}", error.lineno) from error
    except RecursionError as error:
        raise FileError(path, TOO_DEEP, 1) from error
    return escape_for_yaml(text.replace("\t", " "))


def escape_for_yaml(json_text: str) -> str:
    return _SPECIAL_IN_YAML.sub(lambda each: f"\\u{ord(each[0]):04x}", json_text)


def _hint(lines: list[str], number: int, hints: list[tuple[str, str]]) -> str:
    line = "".join(lines[number - 1 : number])[:500]
    return next((f" ({hint})" for pattern, hint in hints if re.search(pattern, line)), "")
