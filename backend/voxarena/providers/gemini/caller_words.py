"""Gemini transcribes the caller in fragments that split words, so they are gathered first."""

import asyncio
from collections.abc import Awaitable, Callable

from voxarena.core.events import AgentEvent, CallerTranscript

_NEW_UTTERANCE_AFTER_S = 2
_LONGEST_HELD = 2_000


class CallerWords:
    def __init__(self, report: Callable[[AgentEvent], Awaitable[None]]) -> None:
        self._report = report
        self._text = ""
        self._last_s = 0.0

    async def add(self, fragment: str) -> None:
        now_s = asyncio.get_running_loop().time()
        if now_s - self._last_s > _NEW_UTTERANCE_AFTER_S or len(self._text) > _LONGEST_HELD:
            await self.flush()
        self._text += fragment
        self._last_s = now_s

    async def flush(self) -> None:
        if text := self._text:
            self._text = ""
            age_ms = (asyncio.get_running_loop().time() - self._last_s) * 1000
            await self._report(CallerTranscript(text=text, age_ms=round(age_ms, 1)))
