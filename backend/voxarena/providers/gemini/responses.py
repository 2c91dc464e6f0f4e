"""Gemini's stream names no responses, so their bounds are worked out from its signals."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal

from voxarena.core.events import AgentEvent, ResponseEnded, ResponseStarted

# Shorter than the quickest exchange: the caller's settling time, one word, and the agent's wait.
_STRAGGLER_S = 0.7

Piece = Literal["audio", "text", "tool_call"]


class Responses:
    def __init__(self, report: Callable[[AgentEvent], Awaitable[None]]) -> None:
        self._report = report
        self._count = 0
        self._open = False
        self._generated = False
        self._stragglers: set[Piece] = set()
        self._last_piece_s = 0.0

    @property
    def latest(self) -> str | None:
        return f"response-{self._count}" if self._count else None

    async def owner_of(self, piece: Piece) -> str:
        """The open response, one that has just ended, or else a new one."""
        now_s = asyncio.get_running_loop().time()
        straggling = piece in self._stragglers and now_s - self._last_piece_s < _STRAGGLER_S
        self._last_piece_s = now_s
        if not self._open and not straggling:
            self._count += 1
            self._open, self._generated = True, False
            await self._report(ResponseStarted(response_id=f"response-{self._count}"))
        return f"response-{self._count}"

    def generated(self) -> None:
        self._generated = True

    async def interrupted(self) -> None:
        await self._end("completed" if self._generated else "cancelled", {"audio", "text"})

    async def turn_complete(self, *, cut_short: bool) -> None:
        # A transcript can trail its audio. After an interruption, what comes next is the answer.
        await self._end("incomplete" if cut_short else "completed", {"text"})

    async def tools_answered(self) -> None:
        """What was said so far was filler. The answer is a response of its own."""
        await self._end("completed", set())

    async def _end(
        self, status: Literal["completed", "cancelled", "incomplete"], stragglers: set[Piece]
    ) -> None:
        self._stragglers = stragglers if self._open else set()
        self._last_piece_s = asyncio.get_running_loop().time()
        if self._open:
            self._open = False
            await self._report(ResponseEnded(response_id=f"response-{self._count}", status=status))
