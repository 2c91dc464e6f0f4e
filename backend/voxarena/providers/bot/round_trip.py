import asyncio
import contextlib

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from voxarena.core.events import TransportDelay
from voxarena.providers.base_adapter import Adapter

_EVERY_S = 2


async def report_round_trips(adapter: Adapter, connection: ClientConnection) -> None:
    """Time pings until cancelled. A bot that answers none leaves its delay unmeasured."""
    with contextlib.suppress(ConnectionClosed):
        while True:
            await asyncio.sleep(_EVERY_S)
            round_trip_s = await (await connection.ping())
            await adapter.report(TransportDelay(delay_ms=round(round_trip_s * 1000, 1)))
