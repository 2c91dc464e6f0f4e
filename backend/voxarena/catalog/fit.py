"""Warns of expectations that a template's tools are unlikely ever to meet."""

from collections.abc import Iterator

from jsonschema import Draft202012Validator
from pydantic import JsonValue
from referencing import Registry
from referencing.exceptions import Unresolvable

from voxarena.catalog.arguments import as_declared
from voxarena.catalog.document import Document, Node, suggest
from voxarena.catalog.reach import state_misfits
from voxarena.catalog.scripts import turn_nodes
from voxarena.core.script import ExpectedCall, Script, Turn
from voxarena.core.template import Template, Tool

Finding = tuple[Node, str]

_HOLD_MS = 2_000


def warnings_for(document: Document, script: Script, template: Template) -> list[str]:
    """`document` is the one that `script` was made from."""
    return [
        str(document.error(place, f"{subject}: {cause}"))
        for subject, (place, cause) in misfits(document, script, template)
    ]


def misfits(
    document: Document, script: Script, template: Template
) -> Iterator[tuple[str, Finding]]:
    """Each with the name of what it is about."""
    for index, (turn, node) in enumerate(zip(script.turns, turn_nodes(document), strict=True)):
        asides, following = script.after(index)
        for finding in _findings(turn, following, node.at("expect"), template):
            yield f"turn {turn.id}", finding
        known = [tool.name for tool in template.tools]
        for name in turn.when.tools if turn.when else []:
            if name not in known:
                cause = f"the template {template.id} has no tool {name!r}; {suggest(name, known)}"
                yield f"turn {turn.id}", (node.at("when"), cause)
        if _is_crowded(turn, asides[0] if asides else following):
            cause = "the caller comes in again within 2 s, too soon to tell whether the agent held"
            yield f"turn {turn.id}", (node.at("behavior"), cause)
    for finding in state_misfits(script.expect_state, document.root.at("expect_state"), template):
        yield "expect_state", finding
    for index, scenario in enumerate(script.scenarios):
        place = document.root.at("scenarios", index, "expect_state")
        for finding in state_misfits(scenario.expect_state, place, template):
            yield f"scenario {scenario.name}", finding


def _is_crowded(turn: Turn, following: Turn | None) -> bool:
    if not turn.behavior.is_aside or following is None:
        return False
    comes_in = following.behavior.is_aside or following.behavior.type == "barge_in"
    return comes_in and following.behavior.delay_ms - turn.behavior.delay_ms < _HOLD_MS


def _findings(
    turn: Turn, following: Turn | None, node: Node, template: Template
) -> Iterator[Finding]:
    if turn.expect is None:
        return
    if turn.expect.interrupted and not (following and following.behavior.type == "barge_in"):
        yield node.at("interrupted"), "'interrupted' is expected, but no barge-in follows"
    tools = {tool.name: tool for tool in template.tools}
    for position, call in enumerate(turn.expect.calls or []):
        place = node if turn.expect.tool else node.at("tools", position)
        if call.tool in tools:
            yield from _argument_findings(call, tools[call.tool], place.at("args"))
        else:
            hint = suggest(call.tool, tools)
            yield place.at("tool"), f"the template {template.id} has no tool {call.tool!r}; {hint}"


def _argument_findings(call: ExpectedCall, tool: Tool, node: Node) -> Iterator[Finding]:
    for name, value in call.args.items():
        if name in tool.properties:
            if cause := _misfit(value, tool.properties[name], tool):
                yield node.at(name), f"{name} is outside the schema of {tool.name}: {cause:.200}"
        elif not tool.parameters.get("additionalProperties"):
            hint = suggest(name, tool.properties)
            yield node.at(name), f"{tool.name} has no argument {name!r}; {hint}"


def _misfit(value: JsonValue, schema: dict[str, JsonValue], tool: Tool) -> str | None:
    # An empty registry, so that a $ref is never fetched from the network.
    validator = Draft202012Validator(tool.parameters, registry=Registry()).evolve(schema=schema)
    try:
        errors = list(validator.iter_errors(as_declared(value, schema)))
    except (Unresolvable, RecursionError):
        return "a $ref in it cannot be resolved"
    # Expected arguments are a subset, so none of their keys is required.
    return next((error.message for error in errors if error.validator != "required"), None)
