"""One server, and one tunnel, for all the calls on an event loop. It is open while they are."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator

from aiohttp import web

from voxarena.core.errors import CallError
from voxarena.providers.phone.account import Address
from voxarena.providers.phone.routes import Routes
from voxarena.providers.phone.slot import Slot
from voxarena.providers.phone.tunnel import tunnel

_SHUTDOWN_S = 1


class _Listener:
    def __init__(self, address: Address, token: str) -> None:
        self.routes = Routes(token)
        self.users = 0
        self._address = address
        self._lock = asyncio.Lock()
        self._open: contextlib.AsyncExitStack | None = None

    async def open(self) -> None:
        async with self._lock, contextlib.AsyncExitStack() as stack:
            if self._open:
                return
            address = self._address
            port = await self._serve(stack)
            self.routes.public_url = address.public_url or await stack.enter_async_context(
                tunnel(port, address.ngrok_token or "", address.ngrok_domain)
            )
            self._open = stack.pop_all()

    async def close_if_idle(self) -> None:
        async with self._lock:
            if self._open and not self.routes.slots:
                stack, self._open = self._open, None
                await stack.aclose()

    async def _serve(self, stack: contextlib.AsyncExitStack) -> int:
        host, port = self._address.host, self._address.port
        runner = web.AppRunner(self.routes.app(), access_log=None, shutdown_timeout=_SHUTDOWN_S)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
            where = f"{host}:{port} (PHONE_HOST, PHONE_PORT)"
            raise CallError("harness_error", f"Cannot listen on {where}: {cause}.") from None
        return int(runner.addresses[0][1])


_listeners: dict[tuple[asyncio.AbstractEventLoop, Address, str], _Listener] = {}


@contextlib.asynccontextmanager
async def expecting(slot: Slot, address: Address, token: str) -> AsyncIterator[Routes]:
    key = (asyncio.get_running_loop(), address, token)
    listener = _listeners.setdefault(key, _Listener(address, token))
    listener.users += 1
    listener.routes.slots[slot.ticket] = slot
    try:
        await listener.open()
        yield listener.routes
    finally:
        del listener.routes.slots[slot.ticket]
        slot.released.set()
        try:
            await listener.close_if_idle()
        finally:
            listener.users -= 1
            if not listener.users:
                del _listeners[key]
