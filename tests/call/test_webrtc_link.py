"""`webrtc-local` on the virtual clock: real Opus, and a fixed delay in place of the sockets."""

import asyncio

import av
import numpy as np
import pytest
from aiortc.codecs.opus import OpusDecoder
from aiortc.jitterbuffer import JitterFrame
from scipy.signal import correlate

from tests.support.sounds import speech
from tests.support.virtual_call import check, place, turn
from voxarena.providers.webrtc import local_pair
from voxarena.providers.webrtc.tracks import RECEIVING_MS, SENDING_MS, OpusTrack, frames_of

ONE_WAY_S = 0.08


class Decoded:
    """What the far peer's receiver would give."""

    def __init__(self, track, delay_s=0):
        self.track = self
        self._sent, self._delay_s = track, delay_s
        self._decoder, self._frames, self._pump = OpusDecoder(), asyncio.Queue(), None

    async def recv(self) -> av.AudioFrame:
        self._pump = self._pump or asyncio.create_task(self._carry())
        return await self._frames.get()

    async def _carry(self):
        while packet := await self._sent.recv():
            (frame,) = self._decoder.decode(JitterFrame(bytes(packet), packet.pts))
            asyncio.get_running_loop().call_later(self._delay_s, self._frames.put_nowait, frame)


@pytest.fixture
def carried(monkeypatch, tmp_path):
    async def connect(pair):
        pair.caller._receiver = Decoded(pair.agent.track, ONE_WAY_S)
        pair.agent._receiver = Decoded(pair.caller.track, ONE_WAY_S)

    monkeypatch.setattr(local_pair.LocalPair, "connect", connect)

    def call(behave, turns):
        async def hard_of_hearing(agent):
            # The puppet takes any sample but 0 for speech, and Opus leaves a trace in silence.
            hear = agent.send_audio

            async def send_audio(pcm):
                samples = np.frombuffer(pcm, "<i2")
                await hear(np.where(np.abs(samples) > 100, samples, 0).astype("<i2").tobytes())

            agent.send_audio = send_audio
            agent._origin += ONE_WAY_S
            await behave(agent)

        return place(tmp_path, hard_of_hearing, turns, transport="webrtc-local")

    return call


@pytest.mark.parametrize("rate", [8000, 16000, 22050, 24000, 48000])
async def test_a_sound_comes_out_as_late_as_is_claimed(rate):
    size, track = rate // 50, OpusTrack(rate)
    seconds = np.arange(size * 25) / rate
    chirp = (8000 * np.sin(2 * np.pi * (300 + 2000 * seconds) * seconds)).astype("<i2")
    for frame in chirp.reshape(-1, size):
        track.put(frame.tobytes())
    frames = frames_of(Decoded(track), rate)
    heard = np.frombuffer(b"".join([(await anext(frames))[1] for _ in range(25)]), "<i2")
    assert len(heard) == len(chirp)
    lag = correlate(heard * 1.0, chirp[: size * 20] * 1.0, "valid", "fft").argmax()
    assert lag * 1000 / rate == pytest.approx(SENDING_MS + RECEIVING_MS, abs=0.5)


def test_the_delay_is_in_each_latency_and_is_shown_beside_it(carried):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.use(("c1", "get_hours", {}))
        await agent.say("We close at ten.")
        await agent.after_caller_ends(600)
        await agent.say("Goodbye.")

    manifest = carried(behave, [turn("t1", tool="get_hours"), turn("t2")])
    assert [each.transcript_output for each in manifest.turns] == ["We close at ten.", "Goodbye."]
    assert all(each.evaluation_passed for each in manifest.turns)
    # Two networks, two codecs, a frame to fill and the slack.
    assert manifest.metrics.transport_delay_ms == pytest.approx(160 + 25 + 20 + 5, abs=0.5)
    assert manifest.turns[1].time_to_first_audio_ms == pytest.approx(600 + 210, abs=10)


def test_an_interruption_drops_the_queue_but_not_what_is_on_its_way(carried):
    words = "We have a table by the window and another one on the terrace outside."

    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say(words, speech("reply"))
        await agent.after_caller_starts(200)
        await agent.interrupt()
        await agent.after_caller_ends(600)
        await agent.say("Yes.")

    first, second = carried(behave, [turn("t1", interrupted=True), turn("t2", 700)]).turns
    assert check(first, "yielded").status == "pass"
    assert first.interruption_stop_latency_ms == pytest.approx(200 + 210, abs=10)
    assert 0 < len(first.transcript_output) < len(words) / 2
    assert second.transcript_output == "Yes."


def test_last_words_are_heard_before_a_hang_up(carried):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say("A long goodbye.", speech("reply"))
        await agent.leave()

    manifest = carried(behave, [turn("t1")])
    assert (manifest.status, manifest.turns[0].transcript_output) == (
        "completed",
        "A long goodbye.",
    )
