"""Waits for a call to be answered, or to come in, and names why it was not."""

import asyncio

from aiohttp.web import WebSocketResponse

from voxarena.core.errors import CallError, FaultKind
from voxarena.providers.phone.leg import Leg
from voxarena.providers.phone.slot import ENDED, Slot

STREAM_S = 10.0
"""From the answer to Twilio's opening the media socket."""
RING_MARGIN_S = 10.0
"""Twilio lets a phone ring some seconds longer than it was asked to."""
_POLL_S = 2.0

_UNANSWERED: dict[str, tuple[FaultKind, str]] = {
    "busy": ("busy", "The number is busy"),
    "no-answer": ("no_answer", "Nobody answered"),
    "failed": ("call_failed", "Twilio could not put the call through"),
    "canceled": ("call_failed", "The call was cancelled at Twilio before it was answered"),
}


async def answered(slot: Slot, leg: Leg, wait_s: float) -> bool:
    """False if the time ran out. Raises CallError if the call ended unanswered."""
    polling = asyncio.create_task(_poll(leg))
    try:
        async with asyncio.timeout(wait_s):
            while not (slot.socket is not None or slot.status in {"in-progress", *ENDED}):
                await _news(slot)
    except TimeoutError:
        return False
    finally:
        polling.cancel()
    if slot.status in _UNANSWERED:
        kind, words = _UNANSWERED[slot.status]
        raise CallError(kind, words + (f" ({slot.status_detail})." if slot.status_detail else "."))
    return True


async def media_socket(slot: Slot) -> WebSocketResponse | None:
    """None if the call ends without one."""
    while slot.socket is None and slot.status not in ENDED:
        await _news(slot)
    return slot.socket


async def _news(slot: Slot) -> None:
    await slot.changed.wait()
    slot.changed.clear()


async def _poll(leg: Leg) -> None:
    while True:
        await asyncio.sleep(_POLL_S)
        await leg.poll()
