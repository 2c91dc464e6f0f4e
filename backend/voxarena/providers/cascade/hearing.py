"""Decides when the caller has the floor and when they have finished, and collects their words."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

from voxarena.audio.sound import Sound
from voxarena.core.events import CallerTranscript
from voxarena.providers.cascade.base_stages import PIPECAT_PAUSE_MS
from voxarena.providers.cascade.embedding.words import words_of
from voxarena.providers.cascade.lineup import Lineup
from voxarena.providers.cascade.stopwatch import now_s
from voxarena.providers.cascade.tunings import Tunings
from voxarena.providers.cascade.turns import Cue, TurnDetector

T = TypeVar("T")

_GLIMPSE_EVERY_S = 0.4


@dataclass(frozen=True)
class Utterance:
    pieces: list[asyncio.Task[str]]
    last_word_s: float
    ended_s: float

    async def transcript(self) -> CallerTranscript:
        # Shielded: if the caller goes on, these words are still part of the request.
        text = " ".join(filter(None, [await asyncio.shield(each) for each in self.pieces]))
        return CallerTranscript(text=text, age_ms=round((now_s() - self.ended_s) * 1000, 1))


class Hearing:
    def __init__(
        self,
        lineup: Lineup,
        tunings: Tunings,
        agent_has_floor: Callable[[], bool],
        report: Callable[[CallerTranscript], Awaitable[None]],
    ) -> None:
        self._lineup, self._ears, self._tunings = lineup, lineup.ears, tunings
        self._agent_has_floor = agent_has_floor
        self._report = report
        self._semantic = tunings.end_of_turn == "semantic"
        self._longest_ms = tunings.longest_pause_ms if self._semantic else tunings.end_of_turn_ms
        pause_ms = PIPECAT_PAUSE_MS if self._semantic else self._ears.pause_ms
        self._turns = TurnDetector(
            lineup.speech_probability, tunings.interrupt_ms, pause_ms, self._longest_ms
        )
        self._news: asyncio.Queue[Cue | Utterance | BaseException] = asyncio.Queue()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._pieces: list[asyncio.Task[str]] = []
        self._judging: asyncio.Task[None] | None = None
        self._spotting: asyncio.Task[None] | None = None
        self._talking_over = False
        """The caller is speaking, and the agent has not given way."""

    async def next(self) -> Cue | Utterance:
        """`Cue.STARTED` when the caller takes the floor, and then what they said."""
        news = await self._news.get()
        if isinstance(news, BaseException):
            raise news
        return news

    async def hear(self, pcm: bytes) -> None:
        await self._ears.hear(pcm)
        if self._talking_over and not self._agent_has_floor():
            self._give_floor()
        for cue in self._turns.hear(pcm):
            if cue is Cue.PAUSED:
                self._on_pause()
                continue
            _cancel(self._judging)
            self._turns.end_ms = self._longest_ms
            if cue is Cue.ENDED:
                self._on_end()
                continue
            if cue is Cue.STARTED:
                self._on_start()
            await self._ears.speech_started(new_turn=cue is Cue.STARTED)

    def close(self) -> None:
        _cancel(*self._tasks)

    def _on_start(self) -> None:
        mode = self._tunings.interruption
        self._talking_over = mode != "speech" and self._agent_has_floor()
        if not self._talking_over:
            self._give_floor()
        elif mode == "keywords":
            self._spotting = self._spawn(self._spot_keywords())

    def _on_pause(self) -> None:
        sound = self._turns.sound
        if self._semantic:
            self._judging = self._spawn(self._judge(sound))
        if not self._ears.is_streaming:
            _cancel(*self._pieces)
            self._pieces = []
        self._pieces.append(self._spawn(self._ears.transcribe(sound)))

    def _on_end(self) -> None:
        said = Utterance(self._pieces, now_s() - self._turns.silence_ms / 1000, now_s())
        _cancel(self._spotting)
        if self._talking_over:
            self._spawn(self._overhear(said))
        else:
            self._news.put_nowait(said)
        self._pieces, self._talking_over = [], False

    def _give_floor(self) -> None:
        _cancel(self._spotting)
        self._talking_over = False
        self._news.put_nowait(Cue.STARTED)

    async def _judge(self, sound: Sound) -> None:
        if await self._lineup.sounds_finished(sound):
            self._turns.end_ms = self._tunings.end_of_turn_ms

    async def _spot_keywords(self) -> None:
        text = ""
        while not self._has_keyword(text):
            await asyncio.sleep(_GLIMPSE_EVERY_S)
            text = await self._ears.glimpse(self._turns.sound)
        self._give_floor()

    async def _overhear(self, said: Utterance) -> None:
        """A whole turn under the agent's speech is answered only if it has a keyword."""
        transcript = await said.transcript()
        if self._tunings.interruption == "keywords" and self._has_keyword(transcript.text):
            self._give_floor()
            self._news.put_nowait(said)
        elif transcript.text:
            await self._report(transcript)

    @property
    def caller_has_floor(self) -> bool:
        return self._turns.in_turn and not self._talking_over

    def _has_keyword(self, text: str) -> bool:
        return any(_padded(each) in _padded(text) for each in self._tunings.interrupt_keywords)

    def _spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._news.put_nowait(error)


def _padded(text: str) -> str:
    return f" {' '.join(words_of(text))} "


def _cancel(*tasks: asyncio.Task[Any] | None) -> None:
    for task in filter(None, tasks):
        task.cancel()
