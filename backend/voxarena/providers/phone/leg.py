"""One call's dealings with Twilio's API, in order, on a thread of their own.

A hang-up therefore follows a dial that is still under way, and the process waits for it even if
the loop is gone.
"""

import asyncio
import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import TypeVar

from voxarena.core.errors import CallError
from voxarena.providers.phone.account import Account
from voxarena.providers.phone.pace import Pace
from voxarena.providers.phone.rest import NoClearAnswer, Rest
from voxarena.providers.phone.slot import ENDED, Slot
from voxarena.settings import Settings

T = TypeVar("T")

_ATTEMPTS = 3
_RETRY_S = 1.0
# Twilio gives whole seconds, by its own clock.
_CLOCK_MARGIN = timedelta(seconds=3)

logger = logging.getLogger(__name__)
_paces: dict[Account, Pace] = {}
_dialled: deque[str] = deque(maxlen=1000)


class Leg:
    def __init__(self, account: Account, settings: Settings, slot: Slot) -> None:
        self._account = account
        self._settings = settings
        self._slot = slot
        self._thread = ThreadPoolExecutor(1, "twilio")
        self._given_up = threading.Event()
        self._call_sid: str | None = None

    async def dial(
        self, *, to: str, from_: str, twiml: str, status_url: str, ring_s: int, limit_s: int
    ) -> None:
        def dial_once() -> None:
            with _paces.setdefault(self._account, Pace()).turn(self._given_up) as wanted:
                if not wanted:
                    return
                since = datetime.now(UTC) - _CLOCK_MARGIN
                try:
                    self._call_sid = self._rest.dial(
                        to=to,
                        from_=from_,
                        twiml=twiml,
                        status_url=status_url,
                        ring_s=ring_s,
                        limit_s=limit_s,
                    )
                except NoClearAnswer as error:
                    # Still in our turn, so a call that is found is not a neighbour's.
                    self._call_sid = self._find(to, from_, since)
                    found = "The call was placed all the same" if self._call_sid else None
                    fate = found or "No call was found to hang up"
                    raise CallError(error.kind, f"{error}. {fate}; it is not redialled.") from None
                finally:
                    if self._call_sid:
                        _dialled.append(self._call_sid)

        await self._do(dial_once)
        if self._call_sid:
            self._slot.note(self._call_sid, "queued")

    async def poll(self) -> None:
        """Learn the status even if Twilio's requests do not reach us."""
        if call_sid := self._slot.call_sid:
            with contextlib.suppress(CallError):
                self._slot.note(call_sid, await self._do(lambda: self._rest.status(call_sid)))

    async def limit(self, limit_s: int) -> None:
        if call_sid := self._slot.call_sid:
            await self._do(lambda: self._rest.limit(call_sid, limit_s))

    def hang_up(self) -> asyncio.Future[None]:
        """Starts at once, and goes on whether or not it is awaited."""
        self._given_up.set()
        done = asyncio.wrap_future(self._thread.submit(self._hang_up))
        self._thread.shutdown(wait=False)
        return asyncio.shield(done)

    @cached_property
    def _rest(self) -> Rest:
        return Rest(self._account, self._settings)

    async def _do(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work))

    def _find(self, to: str, from_: str, since: datetime) -> str | None:
        """The call that a request with no clear answer placed, if it can be told from others."""
        for _ in range(_ATTEMPTS):
            time.sleep(_RETRY_S)
            if self._slot.call_sid:
                return self._slot.call_sid
            with contextlib.suppress(CallError):
                live = set(self._rest.live_calls(to=to, from_=from_, since=since))
                if len(unknown := live.difference(list(_dialled))) == 1:
                    return unknown.pop()
        return None

    def _hang_up(self) -> None:
        with contextlib.closing(self._rest):
            call_sid = self._call_sid or self._slot.call_sid
            if call_sid is None or self._slot.status in ENDED:
                return
            for attempt in range(_ATTEMPTS):
                time.sleep(_RETRY_S if attempt else 0)
                if not (failure := self._try_to_end(call_sid)):
                    return
            logger.warning("Call %s may last until its limit. %s", call_sid, failure)

    def _try_to_end(self, call_sid: str) -> CallError | None:
        try:
            self._rest.hang_up(call_sid)
        except CallError as error:
            # Twilio may refuse to end a call that has just ended.
            with contextlib.suppress(CallError):
                if self._rest.status(call_sid) in ENDED:
                    return None
            return error
        return None
