"""What the reference agent needs of a vendor's protocol."""

import asyncio
import time
from abc import ABC, abstractmethod
from typing import ClassVar

from websockets.asyncio.server import ServerConnection

from voxarena.reference.account import Account, Protocol
from voxarena.reference.hearing import Hearing
from voxarena.reference.plan import PlannedCall


class ViolationError(Exception):
    """The client did what a vendor would refuse, or what a harness must not."""


class Wire(ABC):
    protocol: ClassVar[Protocol]
    input_rate: ClassVar[int]

    def __init__(self, socket: ServerConnection) -> None:
        self.socket = socket
        self.account = Account(protocol=self.protocol)
        self.hearing = Hearing(self.input_rate)
        self.greeting_wanted = asyncio.Event()
        self.answer_wanted = asyncio.Event()
        self.awaited_calls: set[str] = set()

    async def transmit(self, text: str) -> float:
        """Gives the moment at which the message left."""
        moment_s = time.monotonic()
        await self.socket.send(text)
        return moment_s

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
    async def take(self, raw: str | bytes, arrival_s: float) -> None:
        """Act on one message. Raises `ViolationError` or `ValidationError` for a wrong one."""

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
