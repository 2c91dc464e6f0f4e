"""Runs the app on a socket of our own, so that a busy port is a clear error and not a log line."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn
from fastapi import FastAPI

from voxarena.core.errors import UsageError, VoxArenaError
from voxarena.core.limits import MAX_REQUEST_BYTES

_GOODBYE_S = 3


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = min(
            # For "localhost", IPv4 first.
            socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        )
        listener = socket.create_server(address, family=family)
    except UnicodeError:
        raise UsageError(f"{host!r} is not a host name or an address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UsageError(
                f"Port {port} is in use, perhaps by another panel. Choose another with --port."
            ) from None
        raise UsageError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    # asyncio sets this only on sockets that it made. Without it, a reply can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    address = ip_address(host)
    if address.version == 6:
        return f"http://[{'::1' if address.is_unspecified else host}]:{port}"
    return f"http://{'127.0.0.1' if address.is_unspecified else host}:{port}"


def serve(app: FastAPI, listener: socket.socket, on_serving: Callable[[], None]) -> None:
    """Blocks until a signal has stopped it. Ctrl-C then raises KeyboardInterrupt."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started and not self.should_exit:
                on_serving()

    config = uvicorn.Config(
        app,
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=_GOODBYE_S,
        ws_max_size=MAX_REQUEST_BYTES,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_a_fault)
    server = Server(config)
    try:
        server.run([listener])
    except SystemExit:
        # Uvicorn's way to say that the lifespan failed.
        server.started = False
    if not server.started:
        raise VoxArenaError("The server could not start.")


def _is_a_fault(record: logging.LogRecord) -> bool:
    """Uvicorn logs a request that is cut short by stopping as if it had crashed."""
    error = record.exc_info[1] if record.exc_info else None
    cut_short = isinstance(error, asyncio.CancelledError) or "graceful shutdown" in str(record.msg)
    return not cut_short
