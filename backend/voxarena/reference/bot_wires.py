"""A bot that takes raw PCM, and one that takes Twilio's media stream."""

import base64
import json
from typing import Literal

import numpy as np
from pydantic import Base64Bytes, BaseModel

from voxarena.reference.base_bot_wire import BotSocketWire
from voxarena.reference.base_wire import ViolationError


class RawWire(BotSocketWire):
    protocol = "websocket"
    input_rate = output_rate = 16_000

    async def take(self, raw: str | bytes, arrival_s: float) -> None:
        if isinstance(raw, str):
            self.account.received.append({"text": raw})
        elif len(raw) % 2:
            raise ViolationError("a message of PCM16 holds half a sample")
        else:
            self.hearing.hear(raw, arrival_s)

    async def interrupt(self) -> float:
        return await self.transmit('{"type": "clear"}')

    async def send_audio(self, pcm: bytes) -> float:
        return await self.transmit(pcm)


# G.711's mu-law, from its definition: a byte is an inverted sign, exponent and mantissa.
_BITS = 255 - np.arange(256)
_SIZES = (((_BITS & 15) * 8 + 132) << (_BITS >> 4 & 7)) - 132
_LEVELS = np.where(_BITS & 128, -_SIZES, _SIZES).astype("<i2")
_RISING = np.argsort(_LEVELS, kind="stable").astype(np.uint8)
_BORDERS = (_LEVELS[_RISING][1:] / 2) + (_LEVELS[_RISING][:-1] / 2)


class _Format(BaseModel):
    encoding: Literal["audio/x-mulaw"]
    sampleRate: Literal[8000]
    channels: Literal[1]


class _Start(BaseModel):
    streamSid: str
    callSid: str
    mediaFormat: _Format


class _Media(BaseModel):
    track: Literal["inbound"]
    chunk: str
    timestamp: str
    payload: Base64Bytes


class _Message(BaseModel):
    event: Literal["connected", "start", "media", "dtmf", "mark", "stop"]
    start: _Start | None = None
    media: _Media | None = None


class TwilioWire(BotSocketWire):
    protocol = "twilio-stream"
    input_rate = output_rate = 8_000

    async def read_setup(self) -> None:
        await super().read_setup()
        first, second = [_Message.model_validate_json(await self.socket.recv()) for _ in range(2)]
        if first.event != "connected" or second.start is None:
            raise ViolationError("a stream opens with connected, and then start")
        self._stream_sid = second.start.streamSid
        self.account.setup = second.start.model_dump()

    async def take(self, raw: str | bytes, arrival_s: float) -> None:
        if media := _Message.model_validate_json(raw).media:
            self.hearing.hear(_LEVELS[np.frombuffer(media.payload, np.uint8)].tobytes(), arrival_s)
        else:
            self.account.received.append(json.loads(raw))

    async def interrupt(self) -> float:
        return await self._send("clear")

    async def send_audio(self, pcm: bytes) -> float:
        codes = _RISING[np.searchsorted(_BORDERS, np.frombuffer(pcm, "<i2"))]
        return await self._send(
            "media", media={"payload": base64.b64encode(codes.tobytes()).decode()}
        )

    async def _send(self, event: str, **body: dict[str, str]) -> float:
        return await self.transmit(
            json.dumps({"event": event, "streamSid": self._stream_sid, **body})
        )
