"""Twilio starts one call a second for an account, and queues the rest where we cannot see."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator

GAP_S = 1.0


class Pace:
    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._clock = clock
        self._sleep = sleep
        self._lock = threading.Lock()
        self._free_at = clock()

    @contextlib.contextmanager
    def turn(self, given_up: threading.Event) -> Iterator[bool]:
        """Blocks until it is this thread's turn. Gives whether the call is still wanted."""
        with self._lock:
            if not given_up.is_set():
                self._sleep(max(0, self._free_at - self._clock()))
            if given_up.is_set():
                yield False
                return
            try:
                yield True
            finally:
                self._free_at = self._clock() + GAP_S
