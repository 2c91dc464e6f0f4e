"""Mono PCM16 into an Opus track, and out of one."""

import asyncio
from collections.abc import AsyncIterator
from fractions import Fraction

import av
from aiortc import MediaStreamTrack, RTCPeerConnection, RTCRtpSender, RTCRtpTransceiver
from aiortc.mediastreams import MediaStreamError

from voxarena.providers.webrtc.resampler import LEAD_MS, SteadyResampler, mono_frame

OPUS_RATE = 48_000
_LOOKAHEAD_MS = 6.5
# What a browser gives a voice.
_BITS_PER_S = 32_000

SENDING_MS = LEAD_MS + _LOOKAHEAD_MS
"""How much later a sound lies in the track than in the frames that were put on it."""
RECEIVING_MS = LEAD_MS


class OpusTrack(MediaStreamTrack):
    """Encodes here, since aiortc would do it in a pool of threads that an agent may have filled."""

    kind = "audio"

    def __init__(self, rate: int) -> None:
        super().__init__()
        self._resampler = SteadyResampler(rate, OPUS_RATE)
        self._packets: asyncio.Queue[av.Packet[av.AudioStream]] = asyncio.Queue()
        self._samples = 0
        self._encoder = encoder = av.CodecContext.create("libopus", "w")
        encoder.format, encoder.layout, encoder.sample_rate = "s16", "mono", OPUS_RATE
        encoder.bit_rate = _BITS_PER_S
        encoder.options = {"application": "voip", "compression_level": "5"}
        encoder.open()

    def put(self, pcm: bytes) -> None:
        """Send 20 ms now."""
        frame = mono_frame(self._resampler.convert(pcm), OPUS_RATE)
        for packet in self._encoder.encode(frame):
            packet.pts, packet.time_base = self._samples, Fraction(1, OPUS_RATE)
            self._samples += self._encoder.frame_size
            self._packets.put_nowait(packet)

    async def recv(self) -> "av.Packet[av.AudioStream]":
        return await self._packets.get()


def add_opus(peer: RTCPeerConnection, track: OpusTrack) -> RTCRtpTransceiver:
    """Send the track, and take audio back, in Opus alone."""
    peer.addTrack(track)
    transceiver = peer.getTransceivers()[-1]
    known = RTCRtpSender.getCapabilities("audio").codecs
    transceiver.setCodecPreferences([each for each in known if each.mimeType == "audio/opus"])
    return transceiver


async def frames_of(track: MediaStreamTrack, rate: int) -> AsyncIterator[tuple[float, bytes]]:
    """Each frame as it is decoded, after its place in the track in ms. Ends with the track."""
    resampler = SteadyResampler(OPUS_RATE, rate)
    while True:
        try:
            frame = await track.recv()
        except MediaStreamError:
            return
        assert isinstance(frame, av.AudioFrame)
        mono = frame.to_ndarray().reshape(frame.samples, -1).mean(axis=1).astype("<i2")
        yield (frame.pts or 0) * 1000 / OPUS_RATE, resampler.convert(mono.tobytes())
