"""A bot behind SmallWebRTC's offer route."""

import asyncio
import json
from importlib import import_module
from typing import TYPE_CHECKING

from pydantic import JsonValue

from voxarena.core.agent import Brief
from voxarena.core.errors import UsageError
from voxarena.core.events import TransportDelay
from voxarena.providers.bot.address import Address
from voxarena.providers.bot.base_bot import AUDIO_ONLY, BotAdapter, bot_info
from voxarena.providers.bot.rtvi import CLIENT_READY, relay_rtvi
from voxarena.providers.bot.secrets import filled
from voxarena.providers.webrtc.options import WebRtcOptions
from voxarena.providers.webrtc.slack import Slack
from voxarena.settings import Settings

if TYPE_CHECKING:
    from voxarena.providers.webrtc.bot_peer import BotPeer

_RATE = 24_000
_FRAMES_PER_MEASUREMENT = 100


class WebRtcAdapter(BotAdapter):
    info = bot_info("WebRTC bot (SmallWebRTC)", _RATE, _RATE).model_copy(
        update={"capabilities": AUDIO_ONLY.model_copy(update={"streams_without_pause": True})}
    )
    options_model = WebRtcOptions

    def __init__(self, brief: Brief, settings: Settings) -> None:
        super().__init__(brief, settings)
        self._options = WebRtcOptions.model_validate(brief.options)
        self._address = Address.read(self._options, settings)
        self._peer: BotPeer | None = None

    @classmethod
    def prepare(cls, brief: Brief, settings: Settings) -> None:
        options = WebRtcOptions.model_validate(brief.options)
        Address.read(options, settings)
        filled(options.turn_credential or "", settings)
        # httpx leaves the last two until its first request.
        for module in (
            "voxarena.providers.webrtc.bot_peer",
            "httpcore",
            "anyio._backends._asyncio",
        ):
            import_module(module)

    @classmethod
    def check_request(cls, options: dict[str, JsonValue], settings: Settings) -> None:
        # The request would name both the secret and the server that it is proved to.
        if options.get("turn_credential"):
            raise UsageError("turn_credential can be used only from the command line or Python.")

    async def connect(self) -> None:
        from voxarena.providers.webrtc.bot_peer import BotPeer

        credential = filled(self._options.turn_credential or "", self.settings) or None
        address = self._address.telling_of(self.tool_access)
        self._peer = BotPeer(address, self._options, credential, _RATE)
        await self._peer.connect(json.dumps(CLIENT_READY))

    async def listen(self) -> None:
        assert self._peer
        async with asyncio.TaskGroup() as group:
            beside = [
                group.create_task(work)
                for work in (self._peer.keep_alive(), self._read_messages(self._peer))
            ]
            await self._hear_track(self._peer)
            for task in beside:
                task.cancel()
        await self.leave()

    async def send_audio(self, pcm: bytes) -> None:
        assert self._peer
        self._peer.track.put(pcm)

    async def disconnect(self) -> None:
        if self._peer:
            await self._peer.close()

    async def _hear_track(self, peer: "BotPeer") -> None:
        slack, frames = Slack(_RATE), 0
        async for pcm in peer.hear():
            backlog_ms = self.unplayed_ms
            await self.hear(slack.trim(pcm, backlog_ms))
            frames += 1
            if frames % _FRAMES_PER_MEASUREMENT == 0 and (ms := await peer.delay_ms()) is not None:
                await self.report(TransportDelay(delay_ms=round(ms + backlog_ms, 1)))

    async def _read_messages(self, peer: "BotPeer") -> None:
        async for message in peer.messages():
            await relay_rtvi(self, message, self._address.faults)
