"""Runs one service in a pipeline of its own, so that it can be mixed with any other stage."""

import asyncio
import re
from collections.abc import AsyncGenerator, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass

from pipecat.frames.frames import DataFrame, ErrorFrame, Frame, InterruptionFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.workers.runner import WorkerRunner

from voxarena.core.errors import CallError, FaultKind
from voxarena.core.limits import MAX_EVENTS_PER_TURN
from voxarena.core.text import one_line
from voxarena.providers.cascade.base_stages import INPUT_RATE, OUTPUT_RATE
from voxarena.providers.cascade.services.recipe import SESSION, Recipe

_CLOSE_S = 1
_LONGEST_REASON = 400
_KINDS: dict[str, FaultKind] = {
    "authentication": "key_refused",
    "authorization": "key_refused",
    "connectivity": "unreachable",
}
# Many services pass on an error's text alone.
_REFUSAL = re.compile(r"(code|status|HTTP):? 40[13]\b")


@dataclass
class _Bookend(DataFrame):
    """A service passes it on in order, so a pair encloses all that one request gave."""


class Host:
    def __init__(self, recipe: Recipe, watch: Callable[[Frame], None] | None = None) -> None:
        self._recipe = recipe
        self._watch = watch
        self._fault: CallError | None = None
        self._frames: asyncio.Queue[Frame] = asyncio.Queue()
        self._asking = asyncio.Lock()
        self._interrupted = False
        self._closing = AsyncExitStack()

    async def open(self) -> None:
        more = {}
        if self._recipe.needs_session:
            import aiohttp

            more[SESSION] = await self._closing.enter_async_context(aiohttp.ClientSession())
        try:
            self.service = self._recipe.build(**more)
        except (TypeError, ValueError, OSError) as error:
            raise self.failure("agent_error", f"could not be set up: {error}") from None
        self.service.add_event_handler("on_before_push_frame", self._take)
        self._worker = PipelineWorker(
            Pipeline([self.service]),
            params=PipelineParams(
                audio_in_sample_rate=INPUT_RATE,
                audio_out_sample_rate=OUTPUT_RATE,
                enable_metrics=True,
                enable_usage_metrics=True,
            ),
            enable_rtvi=False,
            enable_turn_tracking=False,
            idle_timeout_secs=None,
            cancel_timeout_secs=_CLOSE_S,
        )
        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(self._worker)
        running = asyncio.create_task(runner.run())
        self._closing.push_async_callback(asyncio.wait, [running])
        self._closing.push_async_callback(self._worker.cancel)
        async for _ in self.ask():
            pass

    async def close(self) -> None:
        await self._closing.aclose()

    async def send(self, frame: Frame) -> None:
        self.check()
        await self._worker.queue_frame(frame)

    async def ask(self, *request: Frame) -> AsyncGenerator[Frame]:
        """All that the service gives for it. Closing this early interrupts the service."""
        async with self._asking:
            while self._interrupted:
                self._interrupted = not isinstance(await self._next(), InterruptionFrame)
            first, last = _Bookend(), _Bookend()
            try:
                await self._worker.queue_frames([first, *request, last])
                while await self._next() is not first:
                    pass
                while (frame := await self._next()) is not last:
                    yield frame
            except (asyncio.CancelledError, GeneratorExit):
                self._interrupted = True
                await self._worker.queue_frame(InterruptionFrame())
                raise

    def check(self) -> None:
        if self._fault:
            raise self._fault

    def failure(self, kind: FaultKind, what: str) -> CallError:
        # Redacted before it is shortened, or half of a key could be left.
        words = one_line(self._recipe.settings.redact(what))[:_LONGEST_REASON]
        return CallError(kind, f"{self._recipe.service.name} {words}")

    async def _next(self) -> Frame:
        self.check()
        frame = await self._frames.get()
        self.check()
        return frame

    async def _take(self, _: FrameProcessor, frame: Frame) -> None:
        if self._fault:
            return
        if isinstance(frame, ErrorFrame):
            self._fault = self.failure(_kind_of(frame), f"failed: {frame.error}")
        elif self._frames.qsize() > MAX_EVENTS_PER_TURN:
            self._fault = self.failure("flooded", "sends without end.")
        elif self._watch:
            self._watch(frame)
        if self._fault or self._asking.locked() or isinstance(frame, InterruptionFrame):
            self._frames.put_nowait(frame)


def _kind_of(error: ErrorFrame) -> FaultKind:
    by_text: FaultKind = "key_refused" if _REFUSAL.search(error.error) else "agent_error"
    return _KINDS.get(error.category.value if error.category else "", by_text)
