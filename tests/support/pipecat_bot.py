"""A bot made of Pipecat's own transport and serializers. Run it; it prints its port.

It tells a story to the first thing that it hears, and answers later ones with a word.
"""

import socket

import numpy as np
import uvicorn
from fastapi import FastAPI, WebSocket
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.runner.utils import parse_telephony_websocket
from pipecat.serializers.base_serializer import FrameSerializer
from pipecat.serializers.protobuf import ProtobufFrameSerializer
from pipecat.serializers.twilio import TwilioFrameSerializer
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams, FastAPIWebsocketTransport
from pipecat.workers.runner import WorkerRunner

from tests.support.sounds import sound, speech, talk

TOKEN = "s3cret-of-the-bot"
STORY_MS = 20_000
_END_OF_TURN_S = 0.4

app = FastAPI()


class RawSerializer(FrameSerializer):
    """Pipecat ships none for raw PCM, so its users write this."""

    async def serialize(self, frame):
        if isinstance(frame, frames.InterruptionFrame):
            return '{"type": "clear"}'
        return frame.audio if isinstance(frame, frames.OutputAudioRawFrame) else None

    async def deserialize(self, data):
        return frames.InputAudioRawFrame(data, 16000, 1)


class Talker(FrameProcessor):
    def __init__(self, rate, hangs_up):
        super().__init__()
        self._rate, self._hangs_up = rate, hangs_up
        self._quiet_s, self._turns = None, 0

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if not isinstance(frame, frames.InputAudioRawFrame):
            await self.push_frame(frame, direction)
        elif np.abs(np.frombuffer(frame.audio, "<i2")).max(initial=0) > 500:
            if self._quiet_s is None:
                await self.broadcast_interruption()
            self._quiet_s = 0
        elif self._quiet_s is not None:
            self._quiet_s += frame.num_frames / frame.sample_rate
            if self._quiet_s >= _END_OF_TURN_S:
                self._quiet_s = None
                await self._answer()

    async def say(self, text, samples):
        pcm = sound(samples).at_rate(self._rate).pcm()
        await self.push_frame(frames.TTSStartedFrame())
        await self.push_frame(frames.TTSAudioRawFrame(pcm, self._rate, 1))
        await self.push_frame(frames.TTSTextFrame(text, aggregated_by="sentence"))
        await self.push_frame(frames.TTSStoppedFrame())

    async def _answer(self):
        self._turns += 1
        await self.push_frame(frames.TranscriptionFrame(f"Question {self._turns}", "caller", ""))
        if self._hangs_up:
            await self.say("Goodbye.", speech("word"))
            await self.push_frame(frames.EndWorkerFrame())
        elif self._turns == 1:
            await self.say("Once upon a time.", talk(STORY_MS))
        else:
            await self.say("Okay.", speech("word"))


@app.websocket("/{protocol}")
async def answer(websocket: WebSocket, protocol: str, token: str = "", hangs_up: bool = False):
    if token != TOKEN or websocket.headers.get("authorization") != f"Bearer {TOKEN}":
        await websocket.close()
        return
    await websocket.accept()
    if protocol == "twilio-stream":
        kind, call = await parse_telephony_websocket(websocket)
        assert kind == "twilio"
        options = TwilioFrameSerializer.InputParams(auto_hang_up=False)
        serializer = TwilioFrameSerializer(call["stream_id"], call["call_id"], params=options)
        rates = 8000, 8000
    elif protocol == "pipecat":
        serializer, rates = ProtobufFrameSerializer(), (16000, 24000)
    else:
        serializer, rates = RawSerializer(), (16000, 16000)
    transport = FastAPIWebsocketTransport(
        websocket,
        FastAPIWebsocketParams(
            audio_in_enabled=True,
            audio_out_enabled=True,
            audio_out_end_silence_secs=0,
            serializer=serializer,
        ),
    )
    talker = Talker(rates[1], hangs_up)
    worker = PipelineWorker(
        Pipeline([transport.input(), talker, transport.output()]),
        params=PipelineParams(audio_in_sample_rate=rates[0], audio_out_sample_rate=rates[1]),
    )

    @worker.rtvi.event_handler("on_client_ready")
    async def greet(_):
        await talker.say("Hello.", speech("word"))

    @transport.event_handler("on_client_disconnected")
    async def end(*_):
        await worker.cancel()

    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)
    await runner.run()


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])
