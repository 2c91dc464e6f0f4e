"""What the reference agent needs of a protocol."""

import asyncio
import time
from abc import ABC, abstractmethod
from typing import ClassVar

from websockets.asyncio.server import ServerConnection

from voxarena.reference.account import Account, Protocol
from voxarena.reference.hearing import Hearing
from voxarena.reference.plan import PlannedCall
from voxarena.reference.voice import RATE


class ViolationError(Exception):
    """The client did what a vendor would refuse, or what a harness must not."""


class HungUpError(Exception):
    """The client has left a line that is no socket."""


class Wire(ABC):
    protocol: ClassVar[Protocol]
    input_rate: ClassVar[int]
    output_rate: ClassVar[int] = RATE

    def __init__(self) -> None:
        self.account = Account(protocol=self.protocol)
        self.hearing = Hearing(self.input_rate)
        self.greeting_wanted = asyncio.Event()
        self.answer_wanted = asyncio.Event()
        self.awaited_calls: set[str] = set()

    @abstractmethod
    async def receive(self) -> None:
        """Hear the client, until the line's end raises."""

    @abstractmethod
    async def ping(self) -> None: ...

    @abstractmethod
    async def wait_closed(self) -> None: ...

    @abstractmethod
    async def cut_line(self) -> None: ...

    @abstractmethod
    async def read_setup(self) -> None:
        """Take the client's settings, and put them and the model on the account."""

    @abstractmethod
    def key(self) -> str: ...

    @abstractmethod
    async def refuse_key(self) -> None: ...

    @abstractmethod
    async def confirm_setup(self) -> None: ...

    @abstractmethod
    async def complain(self, reason: str) -> None: ...

    @abstractmethod
    async def keep_alive(self) -> None:
        """Send a valid message that means nothing."""

    @abstractmethod
    async def caller_started(self) -> None:
        """The caller began to speak into silence."""

    @abstractmethod
    async def interrupt(self) -> float:
        """Tell the client to stop playing, and end any response. Gives the moment of telling."""

    @abstractmethod
    async def caller_stopped(self, heard: str | None) -> None: ...

    @abstractmethod
    async def begin_response(self) -> None: ...

    @abstractmethod
    async def send_audio(self, pcm: bytes) -> float: ...

    @abstractmethod
    async def send_transcript(self, text: str) -> None: ...

    @abstractmethod
    async def call_tools(self, calls: list[tuple[str, PlannedCall]]) -> None:
        """Make these calls, by id, and stop generating until they are answered."""

    @abstractmethod
    async def end_response(self) -> None: ...


class SocketWire(Wire):
    def __init__(self, socket: ServerConnection) -> None:
        super().__init__()
        self.socket = socket

    @abstractmethod
    async def take(self, raw: str | bytes, arrival_s: float) -> None:
        """Act on one message. Raises `ViolationError` or `ValidationError` for a wrong one."""

    async def transmit(self, message: str | bytes) -> float:
        """Gives the moment at which the message left."""
        moment_s = time.monotonic()
        await self.socket.send(message)
        return moment_s

    async def receive(self) -> None:
        while True:
            raw = await self.socket.recv()
            await self.take(raw, time.monotonic())

    async def ping(self) -> None:
        await self.socket.ping()

    async def wait_closed(self) -> None:
        await self.socket.wait_closed()

    async def cut_line(self) -> None:
        self.socket.transport.abort()
