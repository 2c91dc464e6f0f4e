"""How a mock points at a value: `args.room`, `state.lights[args.room].on`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import JsonValue

PLACEHOLDER = re.compile(r"\$\{([^{}]*)\}")
_NAME = r"[\w-]+"
_STEP = re.compile(rf"\.({_NAME})|\[((?:args|state)(?:\.{_NAME})+)\]")
_WHOLE = re.compile(rf"(args|state)((?:{_STEP.pattern})*)")


@dataclass(frozen=True)
class ValuePath:
    root: str
    steps: "tuple[str | ValuePath, ...]"
    """Each is a key, or the path of the value that is the key."""

    @classmethod
    def parse(cls, text: str) -> "ValuePath":
        if not (whole := _WHOLE.fullmatch(text.strip())):
            raise ValueError(
                f"{text!r} is not a path such as args.room, state.mode or state.lights[args.room]"
            )
        steps = tuple(key or cls.parse(inner) for key, inner in _STEP.findall(whole[2]))
        return cls(whole[1], steps)

    def with_inner_paths(self) -> "list[ValuePath]":
        return [self, *(step for step in self.steps if isinstance(step, ValuePath))]


def placeholders_in(value: JsonValue) -> Iterator[ValuePath]:
    if isinstance(value, str):
        yield from map(ValuePath.parse, PLACEHOLDER.findall(value))
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from placeholders_in(item)
