"""Runs the jobs for as long as the app serves.

An app is not told its own address, which may be a Unix socket or behind TLS. So the worker is
given a listener of its own, on a loopback port, with a loop that no browser can keep busy.
"""

import asyncio
import logging
import socket
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager

import uvicorn
from fastapi import FastAPI, Request, Response

from voxarena.jobs.lease import NotYours
from voxarena.server import errors
from voxarena.server.hub import Hub
from voxarena.server.routers import ingest

_THREAD = "ingest"


@asynccontextmanager
async def run_jobs(app: FastAPI) -> AsyncIterator[None]:
    hub = app.state.hub = Hub(app.state.workspace)
    stack = ExitStack()
    try:
        url = stack.enter_context(_listening(ingest_app(app)))
        stack.enter_context(hub.jobs.running(url))
        yield
    finally:
        await asyncio.to_thread(stack.close)


def ingest_app(panel: FastAPI) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.workspace, app.state.hub = panel.state.workspace, panel.state.hub
    errors.install(app)
    app.exception_handler(NotYours)(_gone)
    app.exception_handler(OSError)(_unwritable)
    app.include_router(ingest.router)
    return app


def _gone(request: Request, error: NotYours) -> Response:
    return errors.refusal(410, "The run is over, or another worker has it.")


def _unwritable(request: Request, error: OSError) -> Response:
    return errors.refusal(507, f"The recording could not be written: {error}")


@contextmanager
def _listening(app: FastAPI) -> Iterator[str]:
    # Uvicorn's loggers are shared with the panel's server, so its own switches would mute both.
    for name in ("uvicorn.access", "uvicorn.error"):
        logging.getLogger(name).addFilter(_is_worth_logging)
    config = uvicorn.Config(app, log_config=None, lifespan="off", ws="none", workers=1)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        # Accepted sockets inherit it. Without it, each answer waits 40 ms for an ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]], name=_THREAD, daemon=True)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


def _is_worth_logging(record: logging.LogRecord) -> bool:
    return record.threadName != _THREAD or record.levelno >= logging.WARNING
