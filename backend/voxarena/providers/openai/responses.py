"""Gives each response an id of its own: a compatible server may reuse ids, or give none."""

from collections.abc import Awaitable, Callable
from itertools import count
from typing import Literal

from voxarena.core.events import AgentEvent, ResponseEnded, ResponseStarted
from voxarena.providers.openai.ledgers import FollowUp


class Responses:
    def __init__(
        self, report: Callable[[AgentEvent], Awaitable[None]], follow_up: FollowUp
    ) -> None:
        self._report = report
        self._follow_up = follow_up
        self._by_wire_id: dict[str | None, str] = {}
        self._taken: set[str] = set()
        self._open: list[str] = []
        self._interrupted: set[str] = set()

    async def start(self, wire_id: str | None) -> str:
        known = self._by_wire_id.get(wire_id)
        if known in self._open and known not in self._interrupted:
            return known
        # A server that moves on without closing what was interrupted has dropped it all the same.
        for abandoned in [each for each in self._open if each in self._interrupted]:
            await self.end(abandoned, "cancelled")
        response_id = stem = wire_id or "response"
        numbers = count(len(self._taken) + 1)
        while response_id in self._taken:
            response_id = f"{stem}#{next(numbers)}"
        self._taken.add(response_id)
        self._by_wire_id[wire_id] = response_id
        self._open.append(response_id)
        self._follow_up.response_started(response_id)
        await self._report(ResponseStarted(response_id=response_id))
        return response_id

    async def named(self, wire_id: str | None) -> str:
        """The response that a message speaks of. One that was never announced starts here."""
        if wire_id is None and self._open:
            return self._open[-1]
        nameless = self._by_wire_id.get(None) in self._open
        if nameless and self._by_wire_id.get(wire_id) not in self._open:
            self._by_wire_id[wire_id] = self._by_wire_id.pop(None)
        return self._by_wire_id.get(wire_id) or await self.start(wire_id)

    def interrupted(self) -> None:
        self._interrupted = set(self._open)

    async def end(
        self, response_id: str, status: Literal["completed", "cancelled", "incomplete"]
    ) -> None:
        if response_id in self._open:
            self._open.remove(response_id)
        await self._report(ResponseEnded(response_id=response_id, status=status))
        self._follow_up.response_ended(response_id, cancelled=status == "cancelled")
