"""A Pipecat TTS service. Its audio is passed on as it arrives."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from pipecat.frames.frames import TTSAudioRawFrame, TTSSpeakFrame

from voxarena.audio.sound import Sound
from voxarena.providers.cascade.base_stages import OUTPUT_RATE, Voice
from voxarena.providers.cascade.services.host import Host
from voxarena.providers.cascade.services.recipe import Recipe


class ServiceVoice(Voice):
    def __init__(self, recipe: Recipe) -> None:
        self._host = Host(recipe)

    async def open(self) -> None:
        await self._host.open()

    async def close(self) -> None:
        await self._host.close()

    async def synthesize(self, text: str) -> AsyncGenerator[Sound]:
        pcm, silent = b"", True
        async with aclosing(self._host.ask(TTSSpeakFrame(text))) as frames:
            async for frame in frames:
                if isinstance(frame, TTSAudioRawFrame):
                    # A chunk may end in the middle of a sample.
                    pcm += frame.audio
                    if whole := len(pcm) // 2 * 2:
                        sound = Sound.from_pcm(pcm[:whole], frame.sample_rate)
                        pcm, silent = pcm[whole:], False
                        yield sound.at_rate(OUTPUT_RATE)
        if silent and any(map(str.isalnum, text)):
            raise self._host.failure("agent_error", "gave no audio for a sentence.")
