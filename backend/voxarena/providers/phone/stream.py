"""Our end of a call's media socket."""

import contextlib

from aiohttp import WSCloseCode, WSMsgType
from aiohttp.web import WebSocketResponse

from voxarena.providers.bot.twilio_messages import RATE, StreamMessage, payload_of
from voxarena.providers.remote.faults import Faults

_FORMAT = {"encoding": "audio/x-mulaw", "sampleRate": RATE, "channels": 1}


class Stream:
    def __init__(self, socket: WebSocketResponse, faults: Faults) -> None:
        self._socket = socket
        self._faults = faults
        self._sid: str | None = None

    async def start(self) -> str:
        """Gives the call's id."""
        while (message := await self._next()).start is None:
            pass
        start, sound = message.start, message.start.get("mediaFormat")
        if not (isinstance(sound, dict) and _FORMAT.items() <= sound.items()):
            raise self._faults.fault("protocol_error", "streams audio that is not 8 kHz mu-law")
        if not (message.streamSid and start.get("callSid")):
            raise self._faults.fault("protocol_error", "started a stream that names no call")
        self._sid = message.streamSid
        return str(start["callSid"])

    async def receive(self) -> bytes | None:
        """The far end's next audio, or None once the call is over."""
        while (message := await self._next()).event != "stop":
            if message.media and message.media.track != "outbound":
                return message.media.pcm
        return None

    async def send(self, pcm: bytes) -> None:
        message = {"event": "media", "streamSid": self._sid, "media": {"payload": payload_of(pcm)}}
        # Only `receive` can tell a hang-up from a dropped line.
        with contextlib.suppress(ConnectionError):
            await self._socket.send_json(message)

    async def _next(self) -> StreamMessage:
        received = await self._socket.receive()
        if received.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            if getattr(received.data, "code", None) == WSCloseCode.MESSAGE_TOO_BIG:
                raise self._faults.fault("flooded", "sent a message too large for a phone line")
            raise self._faults.fault("line_dropped", "dropped the stream without ending the call")
        try:
            return StreamMessage.model_validate_json(received.data)
        except ValueError as error:
            raise self._faults.garbled(error) from None
