"""A bot behind a WebSocket: connecting, relaying, and telling a hang-up from a fault."""

import asyncio
import contextlib
from abc import abstractmethod
from typing import ClassVar

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from voxarena.core.agent import Brief
from voxarena.core.limits import MAX_BOT_MESSAGES, MAX_BOT_MESSAGES_WITHIN_S
from voxarena.providers.bot.address import Address
from voxarena.providers.bot.base_bot import BotAdapter
from voxarena.providers.bot.options import AddressedOptions
from voxarena.providers.bot.round_trip import report_round_trips
from voxarena.settings import Settings

_CLEAN_CLOSES = (CloseCode.NORMAL_CLOSURE, CloseCode.NO_STATUS_RCVD)
_MESSAGES_BETWEEN_YIELDS = 20


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """Follow none: the headers are meant for the address that was given."""
        return exc


class SocketBot(BotAdapter):
    options_model: ClassVar[type[AddressedOptions]] = AddressedOptions

    def __init__(self, brief: Brief, settings: Settings) -> None:
        super().__init__(brief, settings)
        self._address = Address.read(self.options_model.model_validate(brief.options), settings)
        self.faults = self._address.faults
        self._connection: ClientConnection | None = None

    @classmethod
    def prepare(cls, brief: Brief, settings: Settings) -> None:
        Address.read(cls.options_model.model_validate(brief.options), settings)

    @abstractmethod
    async def relay(self, message: str | bytes) -> None:
        """Act on one message from the bot."""

    async def open_stream(self) -> None:
        """Send what the protocol starts with. The line is recording, so a greeting is kept."""

    async def connect(self) -> None:
        address = self._address.telling_of(self.tool_access)
        with self.faults.named():
            self._connection = await _Connect(
                address.url, additional_headers=address.headers, **address.endpoint.socket_options
            )

    async def listen(self) -> None:
        assert self._connection
        await self.open_stream()
        pinging = asyncio.create_task(report_round_trips(self, self._connection))
        try:
            await self._relay_messages()
        finally:
            pinging.cancel()

    async def _relay_messages(self) -> None:
        assert self._connection
        clock = asyncio.get_running_loop().time
        count, since_s = 0, clock()
        while True:
            try:
                message = await self._connection.recv()
            except ConnectionClosed as closed:
                await self._closed(closed)
                return
            await self.relay(message)
            count += 1
            if clock() - since_s > MAX_BOT_MESSAGES_WITHIN_S:
                count, since_s = 0, clock()
            elif count > MAX_BOT_MESSAGES:
                what = f"sent over {MAX_BOT_MESSAGES:,} messages in {MAX_BOT_MESSAGES_WITHIN_S} s"
                raise self.faults.fault("flooded", what)
            elif count % _MESSAGES_BETWEEN_YIELDS == 0:
                # Messages that are waiting come without a pause, and would hold up the microphone.
                await asyncio.sleep(0)

    async def send(self, message: str | bytes) -> None:
        assert self._connection
        # `listen` reports a closed line, after the messages that came before it.
        with contextlib.suppress(ConnectionClosed):
            await self._connection.send(message)

    async def disconnect(self) -> None:
        if self._connection:
            try:
                await self._connection.close()
            finally:
                self._connection.transport.abort()

    async def _closed(self, closed: ConnectionClosed) -> None:
        fault = self.faults.closed(closed)
        ours = closed.sent is not None and not closed.rcvd_then_sent
        clean = closed.rcvd is not None and closed.rcvd.code in _CLEAN_CLOSES and not ours
        if not clean or fault.kind == "key_refused":
            raise fault from None
        await self.leave()
