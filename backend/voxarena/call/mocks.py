"""Answers an agent's tool calls as the template declares."""

import asyncio
from copy import deepcopy

from pydantic import JsonValue

from voxarena.call.handler_runner import HandlerRunner
from voxarena.call.mock_scope import MockScope, Refusal
from voxarena.catalog.arguments import as_declared
from voxarena.core.events import Leaving
from voxarena.core.template import Mock, Outcome, Template, Tool


class MockTools:
    """The tools of one call, and the state that they share."""

    def __init__(self, template: Template) -> None:
        self.state: dict[str, JsonValue] = deepcopy(template.state)
        self._tools = {tool.name: tool for tool in template.tools}
        self._handlers = HandlerRunner(template)
        # A handler changes the state from its thread, so one change is made at a time.
        self._changing = asyncio.Lock()

    async def run(self, name: str, args: dict[str, JsonValue]) -> JsonValue:
        """An agent's mistake gets an error result. A handler's failure raises `CallError`."""
        if (tool := self._tools.get(name)) is None:
            return {"error": f"There is no tool named {name}."}
        try:
            args = _accepted(tool, args)
            if not tool.handler:
                return await self._mock(tool.mock or Mock(), args)
        except Refusal as refusal:
            return {"error": str(refusal)}
        async with self._changing:
            state = deepcopy(self.state)
            result = await self._handlers.run(tool.handler, args, state)
            self.state = state
        return result

    def ending_after(self, name: str, result: JsonValue) -> Leaving | None:
        """How this result ends the call, if it does. A transfer that failed leaves the line up."""
        failed = isinstance(result, dict) and result.get("error")
        return self._tools[name].ends_call if name in self._tools and not failed else None

    async def _mock(self, mock: Mock, args: dict[str, JsonValue]) -> JsonValue:
        delay_ms = _choose(mock, MockScope(args, self.state)).delay_ms
        if delay_ms := (mock.delay_ms if delay_ms is None else delay_ms):
            await asyncio.sleep(delay_ms / 1000)
        async with self._changing:
            # Chosen again: another call may have changed the state during the wait.
            scope = MockScope(args, deepcopy(self.state))
            outcome = _choose(mock, scope)
            scope.apply(outcome)
            if outcome.error is not None:
                result: JsonValue = {"error": scope.fill(outcome.error)}
            else:
                result = {"status": "ok"} if outcome.result is None else scope.fill(outcome.result)
            self.state = scope.state
        return result


def _choose(mock: Mock, scope: MockScope) -> Outcome:
    if case := next((case for case in mock.cases if scope.fits(case)), None):
        return case
    if mock.cases and mock.result is None and mock.error is None and not any(mock.changes.values()):
        return Outcome(error="Nothing was found for these arguments.")
    return mock


def _accepted(tool: Tool, given: dict[str, JsonValue]) -> dict[str, JsonValue]:
    """The arguments as a real backend would read them, or the reason that it would not."""
    schemas = tool.properties
    args = {name: schema["default"] for name, schema in schemas.items() if "default" in schema}
    for name, value in given.items():
        if value is not None or name not in args:
            args[name] = as_declared(value, schemas.get(name))
    required = tool.parameters.get("required")
    for needed in required if isinstance(required, list) else []:
        if needed not in args:
            raise Refusal(f"The argument {needed} is missing.")
    for name, value in args.items():
        choices = schemas.get(name, {}).get("enum")
        if value is not None and isinstance(choices, list) and value not in choices:
            raise Refusal(f"{name} must be one of: {', '.join(map(str, choices))}.")
    return deepcopy(args)
