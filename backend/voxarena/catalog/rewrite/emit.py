"""New values, as ruamel's round-trip emitter writes them."""

import io
import json
import re
from typing import Any

from pydantic import JsonValue
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.representer import RoundTripRepresenter, SafeRepresenter
from ruamel.yaml.scalarstring import (
    DoubleQuotedScalarString,
    LiteralScalarString,
    SingleQuotedScalarString,
)

_SHORT_CHARS = 70
_NO_FOLDING = 2**30
# Our reader takes curly quotes for quotes; YAML 1.1's take these words and times for other things.
_AMBIGUOUS = re.compile(r"[“„‘?:].*|yes|no|on|off|[\d:]+|.*\d,\d.*", re.IGNORECASE)
_UNSAFE_IN_LITERAL = re.compile(r"\A\s| $|\n\n\Z", re.MULTILINE)


def block(value: JsonValue, key: str | None, style: str | None, literals: bool) -> str:
    """One entry at column 0: `key: value`, or `- value` with no key."""
    if key is None:
        return _dump([_styled(value, style, literals, may_flow=False)], offset=0)
    return _dump({_styled(key): _styled(value, style, literals)})


def flow(value: JsonValue, style: str | None = None) -> str:
    """On one line."""
    # In a list, ruamel leaves the braces off a mapping of one key.
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    wrapped = CommentedSeq([_styled(value, style)])
    wrapped.fa.set_flow_style()
    return _dump(wrapped)[1:-1]


def document(value: JsonValue, literals: bool) -> str:
    if isinstance(value, dict) and value:
        return "\n".join(block(each, key, None, literals) for key, each in value.items()) + "\n"
    return flow(value) + "\n"


def _styled(
    value: JsonValue, style: str | None = None, literals: bool = False, may_flow: bool = True
) -> Any:
    if isinstance(value, str):
        return _text(value, style, literals)
    if not isinstance(value, dict | list):
        return value
    inner = list(value.values()) if isinstance(value, dict) else value
    is_short = (
        may_flow
        and not any(isinstance(each, dict | list) for each in inner)
        and len(json.dumps(value)) <= _SHORT_CHARS
    )
    literals = literals and not is_short
    styled: Any
    if isinstance(value, dict):
        styled = CommentedMap((_styled(k), _styled(v, None, literals)) for k, v in value.items())
    else:
        styled = CommentedSeq(_styled(each, None, literals, may_flow=False) for each in value)
    if is_short:
        styled.fa.set_flow_style()
    return styled


def _text(text: str, style: str | None, literals: bool) -> Any:
    if not text.replace("\n", "").isprintable():
        return DoubleQuotedScalarString(text)
    if "\n" in text or style == "|":
        fits = literals and text and not _UNSAFE_IN_LITERAL.search(text)
        return LiteralScalarString(text) if fits else DoubleQuotedScalarString(text)
    if style == "'":
        return SingleQuotedScalarString(text)
    return DoubleQuotedScalarString(text) if style == '"' or _AMBIGUOUS.fullmatch(text) else text


def _dump(value: Any, offset: int = 2) -> str:
    yaml = YAML(typ="rt", pure=True)
    yaml.width = _NO_FOLDING
    yaml.indent(mapping=2, sequence=2 + offset, offset=offset)
    yaml.Representer = _Representer
    stream = io.StringIO()
    yaml.dump(value, stream)
    return stream.getvalue().removesuffix("...\n").rstrip("\n")


class _Representer(RoundTripRepresenter):
    """Spells out `null`, which ruamel would leave blank."""


_Representer.add_representer(type(None), SafeRepresenter.represent_none)
