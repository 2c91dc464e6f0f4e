"""A puppet that sends only audio, in one of the ways that bots deliver it."""

import asyncio
from itertools import count
from unittest.mock import patch

import numpy as np

from tests.support import virtual_call
from tests.support.sounds import RATE, sound
from voxarena.providers.bot.base_bot import AUDIO_ONLY, BotAdapter

STYLES = ["bursts", "paced", "silence", "noise"]
CONTINUOUS = ("silence", "noise")
_FRAME = RATE // 50
_NOISE = 0.006


class VirtualBot(virtual_call.Puppet, BotAdapter):
    style = "bursts"

    async def listen(self):
        self._outbox = np.zeros(0, np.float32)
        async with asyncio.TaskGroup() as group:
            if self.style != "bursts":
                group.create_task(self._stream())
            await super().listen()

    async def speak(self, *parts):
        if self.style == "bursts":
            await self.hear(sound(*parts).pcm())
        else:
            self._outbox = np.concatenate([self._outbox, *parts])

    async def stop(self):
        """Only a bot that has sent ahead needs to say so."""
        self._outbox = self._outbox[:0]
        if self.style == "bursts":
            await self.clear()

    async def _stream(self):
        noise = np.random.default_rng(0)
        for tick in count(1):
            frame, self._outbox = self._outbox[:_FRAME], self._outbox[_FRAME:]
            if self.style in CONTINUOUS:
                frame = np.pad(frame, (0, _FRAME - len(frame)))
            if self.style == "noise":
                frame = frame + noise.normal(0, _NOISE, _FRAME).astype(np.float32)
            await self.hear(sound(frame).pcm())
            await asyncio.sleep((tick * 20 - self.now_ms) / 1000)


def long_or_short(audio):
    """A word is short only if the wait around it was left out."""
    return "long" if audio.duration_ms > 1000 else "short"


def call_bot(path, style, behave, turns, recognise=long_or_short, **rest):
    with patch.object(virtual_call, "Puppet", type("Bot", (VirtualBot,), {"style": style})):
        capabilities = AUDIO_ONLY.model_dump()
        return virtual_call.place(
            path, behave, turns, capabilities=capabilities, recognise=recognise, **rest
        )
