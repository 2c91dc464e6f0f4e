"""A bot that takes Pipecat's protobuf frames, by Pipecat's own schema."""

import json
from importlib import import_module

from google.protobuf.message import DecodeError
from loguru import logger

from voxarena.reference.base_bot_wire import BOT_READY, BotSocketWire
from voxarena.reference.base_wire import ViolationError

# Importing Pipecat logs a banner.
logger.disable("pipecat")
_Frame = import_module("pipecat.frames.protobufs.frames_pb2").Frame


class PipecatWire(BotSocketWire):
    protocol = "pipecat"
    input_rate = 16_000

    async def take(self, raw: str | bytes, arrival_s: float) -> None:
        try:
            frame = _Frame.FromString(raw)
        except (DecodeError, TypeError):
            raise ViolationError("a message is no protobuf frame") from None
        if frame.HasField("message"):
            message = json.loads(frame.message.data)
            self.account.received.append(message)
            if message.get("type") == "client-ready":
                await self.transmit(_Frame(message={"data": BOT_READY}).SerializeToString())
        elif (frame.audio.sample_rate, frame.audio.num_channels) == (self.input_rate, 1):
            self.hearing.hear(frame.audio.audio, arrival_s)
        else:
            raise ViolationError("a frame is neither a message nor mono audio at 16 kHz")

    async def interrupt(self) -> float:
        return await self.transmit(_Frame(interruption={}).SerializeToString())

    async def send_audio(self, pcm: bytes) -> float:
        audio = {"audio": pcm, "sample_rate": self.output_rate, "num_channels": 1}
        return await self.transmit(_Frame(audio=audio).SerializeToString())
