"""Chooses the words that cover a slow answer, and has their sound ready in time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from itertools import cycle

import numpy as np

from voxarena.audio.sound import Sound
from voxarena.core.errors import CallError
from voxarena.core.events import Notice
from voxarena.providers.cascade.base_brain import CallerSaid
from voxarena.providers.cascade.base_stages import OUTPUT_RATE
from voxarena.providers.cascade.lineup import Lineup
from voxarena.providers.cascade.stopwatch import now_s

Filler = tuple[str, Sound]

# More than this is an answer, and would hold up the real one.
_MOST_WORDS = 12


class Fillers:
    def __init__(self, lineup: Lineup, report: Callable[[Notice], Awaitable[None]]) -> None:
        self._brain, self._voice = lineup.filler_brain, lineup.voice
        self._report = report

    async def rehearse(self, phrases: list[str]) -> None:
        self._fixed = cycle([await self._render(phrase) for phrase in phrases])

    async def at(self, due_s: float, request: str) -> Filler:
        """Returns at that time: with a generated filler if one is ready, else with a fixed one."""
        filler = None
        with suppress(TimeoutError):
            async with asyncio.timeout_at(due_s):
                filler = await self._generate(request)
        await asyncio.sleep(max(0, due_s - now_s()))
        return filler or next(self._fixed)

    async def _generate(self, request: str) -> Filler | None:
        if not self._brain:
            return None
        text = ""
        try:
            async with aclosing(self._brain.respond([CallerSaid(request)])) as thoughts:
                async for thought in thoughts:
                    if isinstance(thought, str) and (text := thought.strip(' "“”')):
                        break
        except CallError as error:
            await self._report(Notice(message=f"A fixed filler was used. {error}"))
            return None
        return await self._render(text) if 0 < len(text.split()) <= _MOST_WORDS else None

    async def _render(self, text: str) -> Filler:
        async with aclosing(self._voice.synthesize(text)) as sounds:
            pieces = [sound.samples async for sound in sounds]
        return text, Sound(np.concatenate([np.zeros(0, np.float32), *pieces]), OUTPUT_RATE)
