"""What a tool's schema says about each of its parameters."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import JsonValue

from voxarena.core.agent import ToolDeclaration
from voxarena.providers.cascade.embedding.words import spaced, word_set, words_of

Kind = Literal[
    "enum", "boolean", "number", "time", "date", "code", "email", "person", "prose", "text"
]

_KINDS_BY_NAME: dict[Kind, frozenset[str]] = {
    "email": word_set("email"),
    "time": word_set("time"),
    "date": word_set("date day birthday dob"),
    "code": word_set("id code number phone zip zipcode postcode pin reference digits four last4"),
    "prose": word_set("message description reason note notes issue problem comment text summary"),
}
_PEOPLE = word_set("customer caller guest patient recipient payee contact person full")
_EXAMPLES = re.compile(r"(?:e\.g\.|such as|for example|for instance|like|one of|:)[,:]? ([^.;)]+)")


@dataclass(frozen=True)
class Slot:
    name: str
    schema: dict[str, Any]
    required: bool = False
    many: bool = False

    @property
    def label(self) -> str:
        return spaced(self.name)

    @property
    def description(self) -> str:
        return str(self.schema.get("description", ""))

    @property
    def about(self) -> str:
        return f"{self.label} {self.description}".strip()

    @property
    def type(self) -> str:
        declared = self.schema.get("type", "string")
        kinds = declared if isinstance(declared, list) else [declared]
        return next((str(kind).lower() for kind in kinds if kind != "null"), "string")

    @property
    def choices(self) -> list[JsonValue]:
        return [value for value in self.schema.get("enum", []) if value is not None]

    @property
    def examples(self) -> list[str]:
        examples = [str(example) for example in self.schema.get("examples", [])]
        if given := _EXAMPLES.search(self.description):
            examples += re.split(r",? or |,? and |, ", given[1])
        return [cleaned for example in examples if (cleaned := example.strip("'\"` "))]

    @property
    def kind(self) -> Kind:
        if self.type == "boolean":
            return "boolean"
        if self.choices:
            return "enum"
        if self.type in ("integer", "number"):
            return "number"
        names = {*words_of(self.label), self.schema.get("format")}
        for kind, signs in _KINDS_BY_NAME.items():
            if names & signs:
                return kind
        if "HH:MM" in self.description.upper():
            return "time"
        if "YYYY" in self.description.upper():
            return "date"
        if re.search(r"\\d|0-9", self.schema.get("pattern", "")) or "digit" in self.description:
            return "code"
        return "person" if self.label == "name" or names & _PEOPLE else "text"


def slots_of(tool: ToolDeclaration) -> list[Slot]:
    parameters: dict[str, Any] = tool.parameters
    slots = []
    for name, declared in parameters.get("properties", {}).items():
        schema = _flattened(declared)
        many = schema.get("type") == "array"
        if many:
            schema = schema | {"type": "string"} | _flattened(schema.get("items"))
        slots.append(Slot(name, schema, name in parameters.get("required", []), many))
    return slots


def _flattened(schema: Any) -> dict[str, Any]:
    """The first alternative that is not null. `true` is a valid schema too."""
    if not isinstance(schema, dict):
        return {}
    alternatives = map(_flattened, schema.get("anyOf") or schema.get("oneOf") or [])
    return schema | next((each for each in alternatives if each.get("type") != "null"), {})
