"""Serves one call's mocks on the call's own loop, from before it connects until it is over."""

import asyncio
import contextlib
import secrets
import socket
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Self

import uvicorn
from filelock import FileLock, Timeout
from platformdirs import user_cache_path
from uvicorn.protocols.http.h11_impl import H11Protocol

from voxarena.call.line import Line
from voxarena.call.tool_routes import Answer, ToolRoutes
from voxarena.core.agent import ToolAccess
from voxarena.core.errors import CallError, UsageError
from voxarena.core.limits import MAX_TOOL_CONNECTIONS
from voxarena.core.spec import RunSpec
from voxarena.settings import Settings

_RETRY_S = 0.2


@dataclass(frozen=True)
class ToolAddress:
    host: str
    port: int
    """0 for any free one."""
    public_url: str | None
    standing_token: str | None = field(repr=False)

    @classmethod
    def read(cls, settings: Settings) -> Self:
        """Raises `UsageError` if no endpoint could be opened with these settings."""
        port, public_url = int(settings.get("TOOLS_PORT") or 0), settings.get("TOOLS_PUBLIC_URL")
        if public_url and not port:
            raise UsageError("TOOLS_PUBLIC_URL needs TOOLS_PORT, the port to which it leads.")
        address = cls(settings.require("TOOLS_HOST"), port, public_url, settings.get("TOOLS_TOKEN"))
        if ip_address(address.host).is_unspecified and not public_url:
            raise UsageError(
                f"With TOOLS_HOST {address.host}, set TOOLS_PUBLIC_URL: the bot is told that URL."
            )
        try:
            address.listen(0).close()
        except CallError as error:
            raise UsageError(str(error)) from None
        return address

    def listen(self, port: int) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            listener = socket.create_server((self.host, port), family=family)
        except OSError as error:
            where = f"TOOLS_HOST {self.host}" + (f", TOOLS_PORT {port}" if port else "")
            message = f"The tool endpoint cannot listen on {where}: {error.strerror}."
            raise CallError("harness_error", message) from None
        # Without it, a result can wait 40 ms, which would count in the time to answer.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return listener

    def url(self, listener: socket.socket) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return (self.public_url or f"http://{host}:{listener.getsockname()[1]}").rstrip("/")


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is the call's to handle."""
        yield


@contextlib.asynccontextmanager
async def serving_tools(
    address: ToolAddress, spec: RunSpec, line: Line, answer: Answer
) -> AsyncIterator[ToolAccess]:
    # Only a token made for this call is ever sent out, so a saved one cannot leak to an address.
    token = secrets.token_urlsafe(24)
    tokens = [each for each in (token, address.standing_token) if each]
    config = uvicorn.Config(
        ToolRoutes(line, answer, spec.brief.tools, tokens).app,
        http=H11Protocol,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        limit_concurrency=MAX_TOOL_CONNECTIONS,
    )
    server = _Server(config)
    async with _turn_at(address.port, spec.waits.call_s):
        with address.listen(address.port) as listener:
            serving = asyncio.create_task(server.serve([listener]))
            try:
                yield ToolAccess(address.url(listener), token)
            finally:
                server.should_exit = server.force_exit = True
                for connection in list(server.server_state.connections):
                    connection.transport.close()
                await serving


@contextlib.asynccontextmanager
async def _turn_at(port: int, patience_s: float) -> AsyncIterator[None]:
    """Calls that share a fixed port go one at a time, whichever process places them."""
    if not port:
        yield
        return
    folder = user_cache_path("voxarena", appauthor=False, ensure_exists=True)
    lock = FileLock(folder / f"tools-{port}.lock")
    for _ in range(int(patience_s / _RETRY_S) + 1):
        with contextlib.suppress(Timeout):
            lock.acquire(blocking=False)
            break
        await asyncio.sleep(_RETRY_S)
    else:
        message = f"Other calls held TOOLS_PORT {port} for {patience_s:g} s (call_s)."
        raise CallError("harness_error", message)
    try:
        yield
    finally:
        lock.release()
