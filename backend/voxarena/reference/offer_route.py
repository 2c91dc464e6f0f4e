"""SmallWebRTC's signalling: an offer is posted, and the answer comes back."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from aiortc import RTCSessionDescription

from voxarena.reference.base_wire import Wire
from voxarena.reference.certificate import HOST
from voxarena.reference.webrtc_wire import WebRtcWire


@asynccontextmanager
async def offer_route(hold_call: Callable[[Wire], Awaitable[None]]) -> AsyncIterator[str]:
    """Gives its address. The path of a request names the plan."""
    calls: set[asyncio.Task[None]] = set()

    async def hold(wire: WebRtcWire) -> None:
        try:
            await hold_call(wire)
        finally:
            await wire.cut_line()

    async def on_offer(request: web.Request) -> web.Response:
        offer, wire = await request.json(), WebRtcWire(request.match_info["plan"])
        answer = await wire.answer(RTCSessionDescription(offer["sdp"], offer["type"]))
        calls.add(call := asyncio.create_task(hold(wire)))
        call.add_done_callback(calls.discard)
        return web.json_response({"sdp": answer.sdp, "type": answer.type, "pc_id": "reference"})

    app = web.Application()
    app.router.add_post("/{plan:.*}", on_offer)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, 0).start()
        yield f"http://{HOST}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
        # An open peer's decoder is a thread that would keep the process alive.
        for call in calls:
            call.cancel()
        await asyncio.gather(*calls, return_exceptions=True)
