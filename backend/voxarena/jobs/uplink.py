"""Sends a call to the server as it is made."""

import asyncio
import contextlib
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from voxarena.core.events import AudioPlayed, CallEnded, Event, TurnEnded
from voxarena.jobs.levels import levels_of
from voxarena.jobs.link import RunLink
from voxarena.jobs.protocol import Batch, Receipt, Stage

_EVENTS_S = 0.05
_LEVELS_S = 0.2
_HEARTBEAT_S = 1
_MOST_UNSENT_AUDIO_S = 10


class Uplink:
    """A sink. Its batches leave from the call's own loop, so that they prove the loop alive."""

    def __init__(self, link: RunLink, rate: int, hang_up: Callable[[], object]) -> None:
        self._link = link
        self._rate = rate
        self._hang_up = hang_up
        self._stage: tuple[Stage, str | None] = ("waiting", None)
        self._events: list[Event] = []
        self._frames: list[tuple[bytes, bytes]] = []
        self._unsent_audio: list[NDArray[np.int16]] = []
        self._events_sent = self._frames_sent = self._frames_seen = 0
        self._closed = asyncio.Event()

    def event(self, event: Event) -> None:
        self._events.append(event)

    def audio(self, caller: bytes, agent: bytes) -> None:
        self._frames.append((caller, agent))

    def report(self, stage: Stage, detail: str | None = None) -> None:
        self._stage = stage, detail

    def close(self) -> None:
        self._closed.set()

    async def pump(self) -> None:
        """Returns once it is closed and all is sent."""
        loop = asyncio.get_running_loop()
        told, told_at = None, loop.time()
        while not self._closed.is_set():
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_EVENTS_S):
                    await self._closed.wait()
            news = self._events or self._stage != told
            if news or loop.time() - told_at >= (_LEVELS_S if self._frames else _HEARTBEAT_S):
                told, told_at = self._stage, loop.time()
                await self._send()
        await self._send()
        await self._send_audio()

    async def _send(self) -> None:
        events, self._events = self._events, []
        frames = _two_channels(self._frames)
        self._frames = []
        levels = levels_of(frames, self._rate, self._frames_seen)
        self._frames_seen += len(frames)
        self._unsent_audio.append(frames)
        # Audio goes first, so that no stored event speaks of audio that is not there.
        spoken_of = any(isinstance(each, AudioPlayed | TurnEnded | CallEnded) for each in events)
        if spoken_of or self._frames_seen - self._frames_sent > _MOST_UNSENT_AUDIO_S * self._rate:
            await self._send_audio()
        stage, detail = self._stage
        batch = Batch(
            stage=stage, detail=detail, after=self._events_sent, events=events, levels=levels
        )
        receipt = Receipt.model_validate_json(await self._link.post("events", batch))
        self._events_sent += len(events)
        if receipt.hang_up:
            self._hang_up()

    async def _send_audio(self) -> None:
        pcm = b"".join(frames.tobytes() for frames in self._unsent_audio)
        self._unsent_audio = []
        if pcm:
            await self._link.post(f"audio?after={self._frames_sent}&rate={self._rate}", pcm)
            self._frames_sent = self._frames_seen


def _two_channels(frames: list[tuple[bytes, bytes]]) -> NDArray[np.int16]:
    sides = (b"".join(frame[side] for frame in frames) for side in (0, 1))
    return np.column_stack([np.frombuffer(side, "<i2") for side in sides])
