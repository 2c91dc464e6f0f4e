"""A bot on WebRTC, with aiortc's own encoder and jitter buffer, as a Pipecat bot has.

Its ear is after its decoder, and its mouth before its encoder. All between is the transport.
"""

import asyncio
import json
import time
from fractions import Fraction

import av
import numpy as np
from aiortc import (
    MediaStreamTrack,
    RTCConfiguration,
    RTCDataChannel,
    RTCPeerConnection,
    RTCSessionDescription,
)
from aiortc.mediastreams import MediaStreamError

from voxarena.core.ice import gathering_on
from voxarena.reference.base_bot_wire import BOT_READY, BotWire
from voxarena.reference.base_wire import HungUpError
from voxarena.reference.hearing import sleep_until

_RATE = 48_000
_FRAME = 960


class _Mouth(MediaStreamTrack):
    """A sample lies in the track at the moment when it is said. A frame leaves once it is whole."""

    kind = "audio"

    def __init__(self) -> None:
        super().__init__()
        self._origin_s: float | None = None
        self._sent = 0
        self._unsent = bytearray()

    def say(self, pcm: bytes) -> float:
        moment_s = time.monotonic()
        self._unsent = self._unsent.ljust(self._offset(moment_s), b"\0") + pcm
        return moment_s

    def hush(self) -> float:
        moment_s = time.monotonic()
        del self._unsent[self._offset(moment_s) :]
        return moment_s

    async def recv(self) -> av.AudioFrame:
        self._origin_s = self._origin_s or time.monotonic()
        await sleep_until(self._origin_s + (self._sent + _FRAME) / _RATE)
        pcm = self._unsent[: _FRAME * 2].ljust(_FRAME * 2, b"\0")
        del self._unsent[: _FRAME * 2]
        frame = av.AudioFrame.from_ndarray(np.frombuffer(pcm, "<i2")[None], "s16", "mono")
        frame.sample_rate, frame.pts, frame.time_base = _RATE, self._sent, Fraction(1, _RATE)
        self._sent += _FRAME
        return frame

    def _offset(self, moment_s: float) -> int:
        said = round((moment_s - (self._origin_s or moment_s)) * _RATE)
        return max(0, said - self._sent) * 2


class WebRtcWire(BotWire):
    protocol = "webrtc"
    input_rate = output_rate = _RATE

    def __init__(self, plan: str) -> None:
        super().__init__()
        self.account.model = plan
        self._peer = RTCPeerConnection(RTCConfiguration(iceServers=[]))
        self._peer.on("datachannel", self._on_channel)
        self._mouth = _Mouth()

    async def answer(self, offer: RTCSessionDescription) -> RTCSessionDescription:
        await self._peer.setRemoteDescription(offer)
        self._peer.addTrack(self._mouth)
        with gathering_on("loopback"):
            await self._peer.setLocalDescription(await self._peer.createAnswer())
        return self._peer.localDescription

    async def read_setup(self) -> None:
        pass

    async def receive(self) -> None:
        track = self._peer.getReceivers()[0].track
        while True:
            try:
                frame = await track.recv()
            except MediaStreamError:
                raise HungUpError from None
            assert isinstance(frame, av.AudioFrame)
            self.hearing.hear(frame.to_ndarray()[0, ::2].tobytes(), time.monotonic())

    async def send_audio(self, pcm: bytes) -> float:
        return self._mouth.say(pcm)

    async def interrupt(self) -> float:
        return self._mouth.hush()

    async def ping(self) -> None:
        pass

    async def wait_closed(self) -> None:
        await self.receive()

    async def cut_line(self) -> None:
        await asyncio.shield(self._peer.close())

    async def refuse_key(self) -> None:
        await self.cut_line()

    async def complain(self, reason: str) -> None:
        await self.cut_line()

    def _on_channel(self, channel: RTCDataChannel) -> None:
        def on_message(text: str) -> None:
            message = {"type": "ping"} if text.startswith("ping") else json.loads(text)
            self.account.received.append(message)
            if message.get("type") == "client-ready":
                channel.send(BOT_READY)

        channel.on("message", on_message)
