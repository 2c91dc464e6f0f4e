"""A bot on Pipecat's own SmallWebRTC transport, with no STUN. It prints its address.

The path of the offer says how it behaves.
"""

import asyncio
import sys

import aioice.ice
import numpy as np
from aiohttp import web
from loguru import logger
from pipecat.frames.frames import (
    EndWorkerFrame,
    InputAudioRawFrame,
    TTSAudioRawFrame,
    TTSTextFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.transports.base_transport import TransportParams
from pipecat.transports.smallwebrtc.request_handler import (
    SmallWebRTCRequest,
    SmallWebRTCRequestHandler,
)
from pipecat.transports.smallwebrtc.transport import SmallWebRTCTransport
from pipecat.workers.runner import WorkerRunner

from voxarena.reference.voice import RATE, unbroken_speech

TOKEN = "Bearer the-bots-own-token"
SPEECH = (unbroken_speech(800) * 12000).astype("<i2").tobytes()

handler, calls = SmallWebRTCRequestHandler(ice_servers=[]), set()


class Answerer(FrameProcessor):
    """Answers after half a second of silence."""

    def __init__(self, connection, manner):
        super().__init__()
        self._connection, self._manner, self._quiet_s = connection, manner, None

    async def say(self, text):
        await self.push_frame(TTSAudioRawFrame(SPEECH, RATE, 1))
        await self.push_frame(TTSTextFrame(text, aggregated_by="sentence"))

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if not isinstance(frame, InputAudioRawFrame):
            await self.push_frame(frame, direction)
        elif np.abs(np.frombuffer(frame.audio, "<i2")).max(initial=0) > 300:
            self._quiet_s = 0
        elif self._quiet_s is not None:
            self._quiet_s += frame.num_frames / frame.sample_rate
            if self._quiet_s > 0.5:
                self._quiet_s = None
                await self._answer()

    async def _answer(self):
        connection = self._connection
        if self._manner == "garbles":
            connection._data_channel.send("<html>")
        elif self._manner == "vanishes":
            connection.pc.sctp.transport.transport._send = lambda data: asyncio.sleep(0)
        else:
            await self.say("Pinged." if connection._last_received_time else "Never pinged.")
        if self._manner == "hangs-up":
            await self.push_frame(EndWorkerFrame())


async def converse(connection, manner):
    params = TransportParams(audio_in_enabled=True, audio_out_enabled=True)
    transport, answerer = SmallWebRTCTransport(connection, params), Answerer(connection, manner)
    worker = PipelineWorker(
        Pipeline([transport.input(), answerer, transport.output()]),
        params=PipelineParams(audio_out_sample_rate=RATE),
    )

    @worker.rtvi.event_handler("on_client_ready")
    async def greet(_rtvi):
        if manner == "offer":
            await answerer.say("Welcome.")

    @transport.event_handler("on_client_disconnected")
    async def stop(*_):
        await worker.cancel()

    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)
    await runner.run()


async def on_offer(request):
    manner = request.match_info["manner"]
    if (given := request.headers.get("Authorization")) != TOKEN:
        return web.Response(status=401, text=f"{given} is wrong")
    match manner:
        case "stalls":
            await asyncio.sleep(600)
        case "page":
            return web.Response(text="<html>")
        case "endless":
            return web.Response(text="x" * 2**20)
        case "bad-sdp":
            return web.json_response({"type": "answer", "sdp": "v=0\r\nm=nonsense"})
        case "moved":
            return web.Response(status=307, headers={"Location": "/api/offer"})

    async def start(connection):
        calls.add(asyncio.create_task(converse(connection, manner)))

    offer = SmallWebRTCRequest.from_dict(await request.json())
    return web.json_response(await handler.handle_web_request(offer, start))


async def main():
    logger.remove()
    aioice.ice.get_host_addresses = lambda **_: ["127.0.0.1"]
    app = web.Application()
    app.router.add_post("/api/{manner}", on_offer)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(f"http://127.0.0.1:{runner.addresses[0][1]}", flush=True)
    await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(main())
