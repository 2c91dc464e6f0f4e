"""Warns of an expected state that a template's mocks cannot bring about."""

from collections.abc import Iterator

from pydantic import JsonValue

from voxarena.catalog.document import Node, suggest
from voxarena.core.template import Template
from voxarena.core.value_path import ValuePath
from voxarena.language.matching import same_value

Steps = tuple[str | ValuePath, ...]
Change = tuple[str, Steps]
"""Its kind, and the rest of the way to what it changes."""


def state_misfits(
    expected: dict[str, JsonValue], node: Node, template: Template
) -> Iterator[tuple[Node, str]]:
    # A handler may do anything to the state.
    if not any(tool.handler for tool in template.tools):
        changes = [
            (kind, ValuePath.parse(target).steps)
            for tool in template.tools
            for outcome in ([tool.mock, *tool.mock.cases] if tool.mock else [])
            for kind, targets in outcome.changes.items()
            for target in targets
        ]
        yield from _misfits(expected, template.state, changes, node, "state")


def _misfits(
    expected: JsonValue, start: JsonValue, changes: list[Change], node: Node, path: str
) -> Iterator[tuple[Node, str]]:
    if any(kind == "set" and not steps for kind, steps in changes):
        return
    if _form(expected) != _form(start):
        yield node, f"{path} is {_form(start)}, so it cannot be {_form(expected)}"
    elif isinstance(expected, dict) and isinstance(start, dict):
        for key, value in expected.items():
            inner = [(kind, steps[1:]) for kind, steps in changes if _may_lead_to(steps, key)]
            held = next((name for name in start if same_value(name, key)), None)
            if held is not None:
                yield from _misfits(value, start[held], inner, node.at(key), f"{path}.{key}")
            elif value is not None and ("set", ()) not in inner:
                yield node.at(key), f"{path} has no {key!r}; {suggest(key, start)}"
    elif not changes and not same_value(expected, start):
        yield node, f"no tool changes {path}, which starts as {start!r:.80}"


def _may_lead_to(steps: Steps, key: str) -> bool:
    return bool(steps) and (not isinstance(steps[0], str) or same_value(steps[0], key))


def _form(value: JsonValue) -> str:
    if isinstance(value, dict):
        return "a mapping"
    return "a list" if isinstance(value, list) else "a single value"
