"""The local agent's models. Each is imported on first use, so listing providers stays cheap."""

import asyncio

from voxarena.audio.silero import Silero
from voxarena.audio.sound import Samples, Sound
from voxarena.core.agent import Brief
from voxarena.core.errors import UsageError
from voxarena.providers.local.base_brain import Brain
from voxarena.providers.local.options import EMBEDDING_MODEL, LocalOptions
from voxarena.providers.local.vocabulary import vocabulary_of
from voxarena.providers.local.worker import off_loop
from voxarena.settings import Settings

OUTPUT_RATE = 24_000


class Cascade:
    def __init__(self, brief: Brief, settings: Settings) -> None:
        self._brief = brief
        self._settings = settings
        self._options = LocalOptions.model_validate(brief.options)
        self._silero = Silero()
        self._vocabulary = vocabulary_of(brief.tools)
        self._brain: Brain | None = None

    def warm_up(self) -> None:
        """Download, load and run each model once, since a first run is slow."""
        self._make_brain()
        self._transcribe(self._synthesize("Hello there."))

    async def open(self) -> Brain:
        self._brain = await asyncio.to_thread(self._make_brain)
        return self._brain

    async def close(self) -> None:
        if self._brain:
            await self._brain.close()

    def speech_probability(self, window: Samples) -> float:
        return self._silero(window)

    async def transcribe(self, sound: Sound) -> str:
        return await off_loop(lambda: self._transcribe(sound))

    async def synthesize(self, text: str) -> Sound:
        return await off_loop(lambda: self._synthesize(text))

    def _transcribe(self, sound: Sound) -> str:
        from voxarena.speech.whisper import load_whisper

        return load_whisper(self._options.whisper_model).transcribe(
            sound, quick=True, hint=self._vocabulary
        )

    def _synthesize(self, text: str) -> Sound:
        from voxarena.speech.piper import load_piper

        piper = load_piper(self._options.voice)
        return piper.synthesize(text, self._options.speed).at_rate(OUTPUT_RATE)

    def _make_brain(self) -> Brain:
        model = self._brief.model
        if self._options.base_url:
            if model == EMBEDDING_MODEL:
                raise UsageError("With base_url, set `model` to a text model on that server.")
            from voxarena.providers.local.chat_brain import ChatBrain

            return ChatBrain(self._brief, self._options, self._settings.get("LOCAL_LLM_API_KEY"))
        if model != EMBEDDING_MODEL:
            raise UsageError(
                f"The local agent's own model is {EMBEDDING_MODEL!r}. To use {model!r}, set "
                "base_url in an agent file to the OpenAI-compatible server that runs it."
            )
        from voxarena.providers.local.embedding.brain import EmbeddingBrain

        return EmbeddingBrain(self._brief)
