"""Runs each of the agent's tool calls once."""

import asyncio
from collections.abc import Awaitable, Callable

from pydantic import JsonValue

from voxarena.call.line import Line
from voxarena.call.mocks import MockTools
from voxarena.core.errors import CallError
from voxarena.core.events import AgentLeft, ToolCalled, ToolCancelled, ToolReturned
from voxarena.providers.frames import ToolResultFrame

Reply = Callable[[ToolResultFrame], Awaitable[None]]
Tell = Callable[[ToolCalled, JsonValue], Awaitable[None]]


class ToolDesk:
    def __init__(self, line: Line, mocks: MockTools, timeout_s: float) -> None:
        self._line = line
        self._mocks = mocks
        self._timeout_s = timeout_s
        self._calls: dict[str, asyncio.Task[None]] = {}
        self._withdrawn: set[str] = set()
        self._is_closed = False

    def take(self, call: ToolCalled, reply: Reply) -> None:
        if call.call_id not in self._calls:
            self._line.log(call)
            self._calls[call.call_id] = task = asyncio.create_task(self._serve(call, reply))
            task.add_done_callback(self._end_call_on_error)

    async def answer(self, call: ToolCalled, also_tell: Tell) -> JsonValue:
        """For an agent that waits on the result. The tool runs on even if the agent does not."""
        results: list[JsonValue] = []

        async def keep(frame: ToolResultFrame) -> None:
            results.append(frame.result)
            await also_tell(call, frame.result)

        if not self._is_closed:
            self.take(call, keep)
            self._line.floor.refuse_floods()
            await asyncio.wait([self._calls[call.call_id]])
        if not results:
            raise CallError("cancelled", "The call is over.")
        return results[0]

    def withdraw(self, cancellation: ToolCancelled) -> None:
        """The tool still runs to its end, as a real one would, but the agent gets no result."""
        self._withdrawn.add(cancellation.call_id)
        self._line.log(cancellation)

    async def finish(self) -> None:
        self._is_closed = True
        await asyncio.gather(*self._calls.values())

    def abandon(self) -> None:
        self._is_closed = True
        for task in self._calls.values():
            task.cancel()

    def _end_call_on_error(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self._line.fail(error)

    async def _serve(self, call: ToolCalled, reply: Reply) -> None:
        result = await self._run(call)
        self._line.log(ToolReturned(call_id=call.call_id, result=result))
        if call.call_id not in self._withdrawn:
            if how := self._mocks.ending_after(call.name, result):
                self._line.log(AgentLeft(how=how, call_id=call.call_id))
            await reply(ToolResultFrame(call, result))

    async def _run(self, call: ToolCalled) -> JsonValue:
        if call.malformed_args is not None:
            return {"error": "The arguments are not a JSON object."}
        try:
            async with asyncio.timeout(self._timeout_s):
                return await self._mocks.run(call.name, call.args)
        except TimeoutError:
            message = f"The tool {call.name} gave no result in {self._timeout_s:g} s (tool_s)."
            raise CallError("mock_failed", message) from None
