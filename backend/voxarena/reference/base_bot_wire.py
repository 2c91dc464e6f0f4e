"""What the bots' protocols share: they carry audio, and little else."""

from urllib.parse import unquote, urlsplit

from voxarena.reference.base_wire import SocketWire, ViolationError, Wire
from voxarena.reference.plan import PlannedCall

BOT_READY = '{"label": "rtvi-ai", "type": "bot-ready", "id": "1", "data": {"version": "2.3.0"}}'

_POLICY_VIOLATION = 1008
_UNAUTHORIZED = 3000
_LONGEST_CLOSE_REASON = 120


class BotWire(Wire):
    def key(self) -> str:
        return "none is asked for"

    async def confirm_setup(self) -> None:
        pass

    async def keep_alive(self) -> None:
        pass

    async def caller_started(self) -> None:
        pass

    async def caller_stopped(self, heard: str | None) -> None:
        pass

    async def begin_response(self) -> None:
        pass

    async def send_transcript(self, text: str) -> None:
        pass

    async def call_tools(self, calls: list[tuple[str, PlannedCall]]) -> None:
        raise ViolationError("the plan has tool calls, which a bot's protocol cannot carry")

    async def end_response(self) -> None:
        pass


class BotSocketWire(BotWire, SocketWire):
    async def read_setup(self) -> None:
        assert self.socket.request
        self.account.model = unquote(urlsplit(self.socket.request.path).path.strip("/"))

    async def refuse_key(self) -> None:
        await self.socket.close(_UNAUTHORIZED, "unauthorized")

    async def complain(self, reason: str) -> None:
        await self.socket.close(_POLICY_VIOLATION, ascii(reason)[1:-1][:_LONGEST_CLOSE_REASON])
