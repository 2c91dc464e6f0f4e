"""Keeps slow work away from the loop that times the call."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

_LOOK_S = 0.1

T = TypeVar("T")


async def off_loop(work: Callable[[], Coroutine[Any, Any, T]]) -> T:
    """Runs it on a thread with a loop of its own. Cancelling this cancels it too."""
    abandoned = threading.Event()

    async def watched() -> T:
        task = asyncio.create_task(work())
        while not (await asyncio.wait([task], timeout=_LOOK_S))[0]:
            if abandoned.is_set():
                task.cancel()
        return task.result()

    try:
        return await asyncio.to_thread(lambda: asyncio.run(watched()))
    finally:
        abandoned.set()
