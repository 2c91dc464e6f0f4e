"""Two WebRTC peers on loopback, with an Opus track each way."""

import asyncio
from collections.abc import AsyncIterator

from aiortc import RTCConfiguration, RTCPeerConnection

from voxarena.core.errors import CallError
from voxarena.core.ice import gathering_on
from voxarena.providers.webrtc.tracks import (
    RECEIVING_MS,
    SENDING_MS,
    OpusTrack,
    add_opus,
    frames_of,
)

_POLL_S = 0.005


class End:
    def __init__(self, sending_rate: int, hearing_rate: int) -> None:
        # An empty list, unlike none, means no STUN server.
        self.peer = RTCPeerConnection(RTCConfiguration(iceServers=[]))
        self.track = OpusTrack(sending_rate)
        self._receiver = add_opus(self.peer, self.track).receiver
        self._hearing_rate = hearing_rate

    async def hear(self) -> AsyncIterator[tuple[float, bytes]]:
        """Each frame, after the place in ms at which the other end put its first sound."""
        async for at_ms, pcm in frames_of(self._receiver.track, self._hearing_rate):
            yield at_ms - SENDING_MS - RECEIVING_MS, pcm
        raise CallError("harness_error", "The local WebRTC pair came apart. Is the machine busy?")


class LocalPair:
    def __init__(self, input_rate: int, output_rate: int) -> None:
        self.caller = End(input_rate, output_rate)
        self.agent = End(output_rate, input_rate)

    async def connect(self) -> None:
        near, far = self.caller.peer, self.agent.peer
        with gathering_on("loopback"):
            await near.setLocalDescription(await near.createOffer())
            await far.setRemoteDescription(near.localDescription)
            await far.setLocalDescription(await far.createAnswer())
            await near.setRemoteDescription(far.localDescription)
        while (states := {near.connectionState, far.connectionState}) != {"connected"}:
            if states & {"failed", "closed"}:
                raise CallError("harness_error", "The local WebRTC pair did not connect.")
            await asyncio.sleep(_POLL_S)

    async def close(self) -> None:
        await asyncio.gather(self.caller.peer.close(), self.agent.peer.close())
