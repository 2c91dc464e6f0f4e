"""Finds the faults in a template's tools that would otherwise show in mid-call."""

import re

from jsonschema import Draft202012Validator
from jsonschema.exceptions import SchemaError
from pydantic import JsonValue

from voxarena.catalog.arguments import as_declared, as_number
from voxarena.catalog.document import Document, Node, suggest
from voxarena.catalog.handlers import HandlerRef
from voxarena.core.errors import FileError
from voxarena.core.template import Case, Outcome, Template, Tool
from voxarena.core.value_path import ValuePath, placeholders_in

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]{0,63}")
_NUMERIC_RULES = ("add", "subtract", "when_above", "when_below")


def check_tools(document: Document, template: Template, read_handlers: bool) -> None:
    names: set[str] = set()
    for tool, node in zip(template.tools, document.root.at("tools").items, strict=False):
        if not _NAME.fullmatch(tool.name):
            cause = (
                f"the tool name {tool.name!r:.80} must be up to 64 of A-Z, a-z, 0-9, '_', '.', '-'"
            )
            raise document.error(node.at("name"), f"{cause}, and start with a letter or '_'")
        if tool.name in names:
            raise document.error(node.at("name"), f"duplicate tool {tool.name!r}")
        names.add(tool.name)
        _check_schema(document, node.at("parameters"), tool)
        if tool.handler and tool.mock:
            raise document.error(node.at("handler"), "give either 'mock' or 'handler', not both")
        if tool.handler:
            try:
                handler = HandlerRef.parse(tool.handler, template.source)
                if read_handlers:
                    handler.check()
            except (ValueError, FileError) as error:
                raise document.error(node.at("handler"), f"handler: {error}") from error
        if tool.mock:
            checker = _MockChecker(document, template, tool)
            checker.check(node.at("mock"), tool.mock)
            for position, case in enumerate(tool.mock.cases):
                checker.check(node.at("mock", "cases", position), case)


def _check_schema(document: Document, node: Node, tool: Tool) -> None:
    try:
        Draft202012Validator.check_schema(tool.parameters)
    except SchemaError as error:
        cause = f"the parameters of {tool.name} are not a JSON Schema: {error.message:.200}"
        raise document.error(node.at(*error.absolute_path), cause) from error
    if tool.parameters and tool.parameters.get("type", tool.properties and "object") != "object":
        cause = (
            f"the parameters of {tool.name} need 'type: object', and arguments under 'properties'"
        )
        raise document.error(node, cause)
    for needed in node.entries.get("required", Node(None)).items:
        if tool.properties and needed.value not in tool.properties:
            hint = suggest(str(needed.value), tool.properties)
            raise document.error(needed, f"required: no property is named {needed.value!r}; {hint}")


class _MockChecker:
    def __init__(self, document: Document, template: Template, tool: Tool) -> None:
        self._document = document
        self._tool = tool
        self._state = template.state
        self._state_keys = _possible_state_keys(template)

    def check(self, node: Node, outcome: Outcome) -> None:
        if outcome.error is not None and outcome.result is not None:
            raise self._document.error(
                node.at("error"), "give either 'result' or 'error', not both"
            )
        rules = outcome.changes | (outcome.conditions if isinstance(outcome, Case) else {})
        place = node
        try:
            for key, value in (("result", outcome.result), ("error", outcome.error)):
                place = node.at(key)
                self._check_placeholders(value)
            for kind, entries in rules.items():
                for subject, value in entries.items():
                    place = node.at(kind, subject)
                    self._check_rule(kind, subject, value)
        except ValueError as error:
            raise self._document.error(place, f"the mock of {self._tool.name}: {error}") from error

    def _check_rule(self, kind: str, subject: str, value: JsonValue) -> None:
        is_literal = not self._check_placeholders(value)
        if is_literal and kind in _NUMERIC_RULES and as_number(value) is None:
            raise ValueError(f"'{kind}' takes a number, not {value!r}")
        if not kind.startswith("when"):
            self._check_target(kind, subject)
        elif subject.startswith(("state.", "state[", "args.")):
            self._check_path(ValuePath.parse(subject))
        else:
            self._check_path(ValuePath("args", (subject,)))
            schema = self._tool.properties.get(subject, {})
            if is_literal and kind == "when" and isinstance(choices := schema.get("enum"), list):
                for each in value if isinstance(value, list) else [value]:
                    if each is not None and as_declared(each, schema) not in choices:
                        hint = suggest(str(each), map(str, choices))
                        raise ValueError(f"{subject} can never be {each!r}; {hint}")

    def _check_target(self, kind: str, subject: str) -> None:
        if not subject.startswith(("state.", "state[")):
            raise ValueError(f"'{kind}' changes the state, so write state.{subject}")
        path = ValuePath.parse(subject)
        self._check_path(path)
        start: JsonValue = self._state
        for step in path.steps:
            start = start.get(step) if isinstance(start, dict) and isinstance(step, str) else None
        if start is None or kind == "set":
            return
        if kind == "append" and not isinstance(start, list):
            raise ValueError(f"'append' needs a list, and {subject} is not one")
        if kind != "append" and as_number(start) is None:
            raise ValueError(f"'{kind}' needs a number, and {subject} is not one")

    def _check_placeholders(self, value: JsonValue) -> list[ValuePath]:
        paths = list(placeholders_in(value))
        for path in paths:
            self._check_path(path)
        return paths

    def _check_path(self, whole: ValuePath) -> None:
        for path in whole.with_inner_paths():
            known = (self._tool.properties or None) if path.root == "args" else self._state_keys
            key = path.steps[0] if path.steps else None
            if known is not None and isinstance(key, str) and key not in known:
                raise ValueError(f"{path.root} has no {key!r}; {suggest(key, known)}")


def _possible_state_keys(template: Template) -> list[str] | None:
    """None when they cannot be known before the call."""
    keys = list(template.state)
    for tool in template.tools:
        outcomes: list[Outcome] = [tool.mock, *tool.mock.cases] if tool.mock else []
        targets = [target for outcome in outcomes for target in outcome.set]
        if tool.handler or any(target.startswith("state[") for target in targets):
            return None
        keys += [target.removeprefix("state.") for target in targets if target.count(".") == 1]
    return keys
