"""A Pipecat STT service: one that is sent whole turns, or one that listens all the time."""

import asyncio
from contextlib import aclosing, suppress

from pipecat.audio.utils import pcm_to_wav
from pipecat.frames.frames import (
    ErrorFrame,
    Frame,
    InputAudioRawFrame,
    InterimTranscriptionFrame,
    TranscriptionFrame,
    VADUserStartedSpeakingFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.services.stt_service import SegmentedSTTService

from voxarena.audio.sound import Sound
from voxarena.core.limits import MAX_TRANSCRIPT_CHARS_PER_TURN
from voxarena.providers.cascade.base_stages import INPUT_RATE, PIPECAT_PAUSE_MS, Ears
from voxarena.providers.cascade.services.host import Host
from voxarena.providers.cascade.services.recipe import Recipe

# A service says nothing at all about a sound without words.
_NO_WORDS_AFTER_S = 3


def service_ears(recipe: Recipe) -> Ears:
    segmented = issubclass(recipe.kind, SegmentedSTTService)
    return SegmentedEars(recipe) if segmented else StreamingEars(recipe)


class _HostedEars(Ears):
    pause_ms = PIPECAT_PAUSE_MS
    _host: Host

    async def open(self) -> None:
        await self._host.open()

    async def close(self) -> None:
        await self._host.close()


class SegmentedEars(_HostedEars):
    def __init__(self, recipe: Recipe) -> None:
        self._host = Host(recipe)

    async def transcribe(self, sound: Sound) -> str:
        # Asked directly, since through frames a segment with no words never gets an answer.
        service, pcm, texts = self._host.service, sound.pcm(), []
        audio = pcm_to_wav(pcm, sound.rate) if service.wants_wav_segments else pcm
        async with aclosing(service.run_stt(audio)) as frames:
            async for frame in frames:
                if isinstance(frame, ErrorFrame):
                    await service.push_error_frame(frame)
                elif isinstance(frame, TranscriptionFrame):
                    texts.append(frame.text)
        self._host.check()
        return " ".join(texts).strip()


class StreamingEars(_HostedEars):
    is_streaming = True

    def __init__(self, recipe: Recipe) -> None:
        self._host = Host(recipe, self._take)
        self._words = self._interim = ""
        self._has_words, self._finalized = asyncio.Event(), asyncio.Event()

    async def hear(self, pcm: bytes) -> None:
        if len(self._words) > MAX_TRANSCRIPT_CHARS_PER_TURN:
            raise self._host.failure("flooded", "sends a transcript without end.")
        await self._host.send(InputAudioRawFrame(pcm, INPUT_RATE, num_channels=1))

    async def speech_started(self, *, new_turn: bool) -> None:
        self._finalized.clear()
        if new_turn:
            self._has_words.clear()
        await self._host.send(VADUserStartedSpeakingFrame())

    async def transcribe(self, sound: Sound) -> str:
        """Waits as a Pipecat bot does: for a transcript marked as the last, or the usual delay."""
        await self._host.send(VADUserStoppedSpeakingFrame(stop_secs=self.pause_ms / 1000))
        usual_s = self._host.service.service_metadata_frame().ttfs_p99_latency
        with suppress(TimeoutError):
            await asyncio.wait_for(self._finalized.wait(), max(0, usual_s - self.pause_ms / 1000))
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_words.wait(), _NO_WORDS_AFTER_S)
        words, self._words = self._words, ""
        return words.strip()

    async def glimpse(self, sound: Sound) -> str:
        return f"{self._words} {self._interim}"

    def _take(self, frame: Frame) -> None:
        if isinstance(frame, InterimTranscriptionFrame):
            self._interim = frame.text
        elif isinstance(frame, TranscriptionFrame):
            self._words, self._interim = f"{self._words} {frame.text.strip()}", ""
            self._has_words.set()
            if frame.finalized:
                self._finalized.set()
