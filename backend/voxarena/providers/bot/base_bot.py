"""The base of every provider whose agent sends audio and marks no responses."""

import asyncio
from typing import ClassVar

from pydantic import JsonValue

from voxarena.core import events
from voxarena.core.agent import Brief
from voxarena.core.errors import CallError
from voxarena.core.limits import MAX_TRANSCRIPT_CHARS_PER_TURN
from voxarena.core.model import Model
from voxarena.core.provider import Capabilities, ProviderInfo
from voxarena.providers.base_adapter import Adapter
from voxarena.providers.bot.cutter import Cutter, Piece
from voxarena.providers.bot.options import BotOptions
from voxarena.providers.bot.secrets import with_given
from voxarena.providers.remote.samples import SampleAligner
from voxarena.settings import Settings

AUDIO_ONLY = Capabilities(
    tools_visible=False,
    prompt_visible=False,
    transcript=False,
    usage=False,
    signals_response_end=False,
)


def bot_info(label: str, input_rate: int, output_rate: int) -> ProviderInfo:
    """A bot chooses its own model, so `--model` only labels its runs."""
    return ProviderInfo(
        label=label,
        models=["bot"],
        input_rate=input_rate,
        output_rate=output_rate,
        capabilities=AUDIO_ONLY,
    )


class BotAdapter(Adapter):
    """A subclass calls `hear`, `clear` and `transcribe`, in place of `play` and `interrupt`."""

    options_model: ClassVar[type[Model]] = BotOptions

    def __init__(self, brief: Brief, settings: Settings) -> None:
        super().__init__(brief, with_given(settings))
        self._cutter = Cutter(self.info.output_rate)
        self._aligner = SampleAligner()
        self._early_text = ""

    @classmethod
    def info_for(cls, options: dict[str, JsonValue]) -> ProviderInfo:
        told = {
            "greets_first": bool(options.get("greets_first")),
            "tools_visible": bool(options.get("mock_tools")),
            "tools_over_http": bool(options.get("mock_tools")),
            "prompt_visible": bool(options.get("same_prompt")),
        }
        rates = {key: options[key] for key in ("input_rate", "output_rate") if options.get(key)}
        capabilities = cls.info.capabilities.model_copy(update=told)
        return cls.info.model_copy(update={"capabilities": capabilities} | rates)

    @property
    def unplayed_ms(self) -> float:
        """How long the audio that has come so far will go on playing."""
        return max(0.0, self._cutter.queued_until_ms - _now_ms())

    async def hear(self, pcm: bytes) -> None:
        """Take PCM16 at the output rate, of any length, the moment it arrives."""
        for part in self._cutter.take(self._aligner.whole_samples("", pcm), _now_ms()):
            if isinstance(part, Piece):
                await self.play(part.response_id, part.pcm)
            else:
                await self._begin(part)

    async def clear(self) -> None:
        """The bot said to drop what has not been played."""
        cutter, now_ms = self._cutter, _now_ms()
        if cutter.response_id and cutter.is_sounding(now_ms):
            await self.report(
                events.ResponseEnded(response_id=cutter.response_id, status="incomplete")
            )
        cutter.clear(now_ms)
        self._early_text = ""
        await self.interrupt()

    async def transcribe(self, text: str) -> None:
        """Take the bot's next words, which may come ahead of their audio."""
        cutter = self._cutter
        if cutter.response_id and not cutter.has_moved_on(_now_ms()):
            await self.report(events.AgentTranscript(response_id=cutter.response_id, text=text))
            return
        self._early_text += text
        if len(self._early_text) > (limit := MAX_TRANSCRIPT_CHARS_PER_TURN):
            raise CallError("flooded", f"The agent sent over {limit:,} characters and no audio.")

    def expect_reply(self, in_ms: float = 0) -> None:
        """Start a response once the bot next stops: it has something new to answer."""
        now_ms = _now_ms()
        self._cutter.expect_reply(now_ms, now_ms + in_ms)

    async def on_caller_turn(self, lasts_ms: float) -> None:
        # Words that were never spoken belong to no later reply.
        self._early_text = ""
        self.expect_reply(lasts_ms)

    async def send_tool_result(self, call: events.ToolCalled, result: JsonValue) -> None:
        self.expect_reply()

    async def _begin(self, started: events.ResponseStarted) -> None:
        await self.report(started)
        text, self._early_text = self._early_text, ""
        if text:
            await self.report(events.AgentTranscript(response_id=started.response_id, text=text))


def _now_ms() -> float:
    return asyncio.get_running_loop().time() * 1000
