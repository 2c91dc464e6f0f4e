"""Our end of a WebRTC connection to a bot: an audio track each way, and a data channel."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator
from typing import Any

from aiortc import (
    RTCBundlePolicy,
    RTCConfiguration,
    RTCIceServer,
    RTCPeerConnection,
    RTCSessionDescription,
)
from aiortc.exceptions import InvalidAccessError, OperationError

from voxarena.core.ice import Interfaces, gathering_on
from voxarena.core.limits import MAX_BOT_MESSAGES, MAX_BOT_MESSAGES_WITHIN_S
from voxarena.core.tls import LOOPBACK
from voxarena.providers.bot.address import Address
from voxarena.providers.webrtc.offer import post_offer
from voxarena.providers.webrtc.options import WebRtcOptions
from voxarena.providers.webrtc.tracks import (
    RECEIVING_MS,
    SENDING_MS,
    OpusTrack,
    add_opus,
    frames_of,
)

_POLL_S = 0.01
_WARM_UP_S = 5
# SmallWebRTC takes a client for gone 3 s after its last ping.
_PING_S = 1
_PINGS_UNANSWERED = 6
_UNDECODED_PACKETS = 100
# What aiortc's parser raises, having no error of its own.
_BAD_SDP = (ValueError, LookupError, AssertionError, AttributeError, TypeError, StopIteration)


class BotPeer:
    def __init__(
        self, address: Address, options: WebRtcOptions, credential: str | None, rate: int
    ) -> None:
        self._address = address
        self._faults = address.faults
        self._options = options
        self._rate = rate
        # An empty list, unlike none, means no STUN server.
        servers = [
            RTCIceServer(url, options.turn_username, credential) for url in options.ice_servers
        ]
        self._peer = RTCPeerConnection(
            RTCConfiguration(iceServers=servers, bundlePolicy=RTCBundlePolicy.MAX_BUNDLE)
        )
        self.track = OpusTrack(rate)
        self._audio = add_opus(self._peer, self.track)
        self._channel = self._peer.createDataChannel("chat")
        self._messages: asyncio.Queue[str | bytes] = asyncio.Queue()
        self._channel.on("message", self._messages.put_nowait)
        self._audio.receiver.transport.on("statechange", self._note_lost_route)
        self._route_is_lost = False
        self._frames = 0
        self._frame_ms = 0.0
        self._fewest_held: int | None = None

    async def connect(self, first_message: str) -> None:
        self._channel.on("open", lambda: self._channel.send(first_message))
        with gathering_on(self._interfaces):
            await self._peer.setLocalDescription(await self._peer.createOffer())
        await self._accept(await post_offer(self._address, self._peer.localDescription.sdp))
        while (state := self._peer.connectionState) != "connected":
            if state in ("failed", "closed"):
                what = "answered the offer, but no route to it was found for audio"
                raise self._faults.fault("unreachable", what, "it may need ice_servers")
            await asyncio.sleep(_POLL_S)
        # A bot builds its pipeline once it is connected, and hears nothing until that runs.
        for _ in range(round(_WARM_UP_S / _POLL_S)):
            if self._audio.receiver.getSynchronizationSources() or not self._messages.empty():
                break
            await asyncio.sleep(_POLL_S)

    async def hear(self) -> AsyncIterator[bytes]:
        """Ends when the bot closes the connection."""
        async for _, pcm in frames_of(self._audio.receiver.track, self._rate):
            self._frames += 1
            self._frame_ms = len(pcm) * 500 / self._rate
            yield pcm
        if self._route_is_lost:
            raise self._faults.fault("line_dropped", "stopped answering ICE's checks in time")

    async def messages(self) -> AsyncIterator[str | bytes]:
        recent: deque[float] = deque(maxlen=MAX_BOT_MESSAGES + 1)
        while True:
            yield await self._messages.get()
            recent.append(time.monotonic())
            if len(recent) == recent.maxlen and recent[-1] - recent[0] < MAX_BOT_MESSAGES_WITHIN_S:
                what = f"sent over {MAX_BOT_MESSAGES:,} messages in {MAX_BOT_MESSAGES_WITHIN_S} s"
                raise self._faults.fault("flooded", what)

    async def keep_alive(self) -> None:
        """Ping, until the bot is found to be gone. A live one acknowledges each, if no more."""
        received, unanswered = 0, 0
        while unanswered < _PINGS_UNANSWERED:
            if self._channel.readyState == "open":
                self._channel.send(f"ping: {round(time.time() * 1000)}")
            await asyncio.sleep(_PING_S)
            before, received = received, await self._statistic("transport", "packetsReceived")
            unanswered = unanswered + 1 if received == before else 0
            packets = await self._statistic("inbound-rtp", "packetsReceived") or 0
            if packets > _UNDECODED_PACKETS and not self._frames:
                raise self._faults.fault("protocol_error", "sent audio that is not Opus")
        raise self._faults.fault("line_dropped", f"sent no packet for {unanswered * _PING_S} s")

    async def delay_ms(self) -> float | None:
        """The round trip, and our own codec and jitter buffer. Ask just after hearing a frame."""
        held = await self._statistic("inbound-rtp", "packetsReceived") - self._frames
        # A packet that came twice, or was thrown away, would count as held for ever.
        self._fewest_held = held if self._fewest_held is None else min(held, self._fewest_held)
        if (round_trip_s := await self._statistic("remote-inbound-rtp", "roundTripTime")) is None:
            return None
        own_ms = SENDING_MS + self._fewest_held * self._frame_ms + RECEIVING_MS
        return float(max(0, round_trip_s) * 1000 + own_ms)

    async def close(self) -> None:
        # Left half done, it would leave a decoder's thread that keeps the process alive.
        with contextlib.suppress(ConnectionError):
            await asyncio.shield(self._peer.close())

    @property
    def _interfaces(self) -> Interfaces:
        if self._options.loopback_only:
            return "loopback"
        # A bot on this machine may offer only its address on the network, as Pipecat does.
        return "both" if self._address.endpoint.url.hostname in LOOPBACK else "network"

    async def _accept(self, sdp: str) -> None:
        lines = sdp.splitlines()
        if self._options.loopback_only:
            lines = [x for x in lines if not x.startswith("a=candidate:") or " 127.0.0.1 " in x]
        try:
            answer = RTCSessionDescription("\r\n".join([*lines, ""]), "answer")
            await self._peer.setRemoteDescription(answer)
        except (*_BAD_SDP, InvalidAccessError, OperationError) as error:
            what = "answered the offer with an SDP that cannot be used"
            raise self._faults.fault("protocol_error", what, str(error)) from None
        if self._audio.currentDirection != "sendrecv":
            raise self._faults.fault("protocol_error", "will not both send and take Opus audio")
        if not self._audio.receiver.transport.transport.getRemoteCandidates():
            raise self._faults.fault("unreachable", "offered no usable address for audio")

    def _note_lost_route(self) -> None:
        # ICE that gives up has dropped its addresses by now. After a hang-up it has yet to.
        dtls = self._audio.receiver.transport
        if dtls.state in ("closed", "failed"):
            self._route_is_lost = not dtls.transport.iceGatherer.getLocalCandidates()

    async def _statistic(self, kind: str, name: str) -> Any:
        report = await self._peer.getStats()
        return next((getattr(each, name) for each in report.values() if each.type == kind), None)
