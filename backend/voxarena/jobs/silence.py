"""Notices who has stopped being heard from."""

import threading
import time
from collections.abc import Callable

SILENCE_S = 15.0
# A longer gap between two looks means that we were stopped ourselves, and could hear nobody.
_LONGEST_GAP_S = 2.0


class SilenceWatch:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._looked_at = clock()
        self._left_s: dict[str, float] = {}
        self._lock = threading.Lock()

    def heard(self, name: str, patience_s: float = SILENCE_S) -> None:
        with self._lock:
            self._left_s[name] = patience_s

    def forget(self, name: str) -> None:
        with self._lock:
            self._left_s.pop(name, None)

    def overdue(self) -> list[str]:
        """Ask at least once a second."""
        now = self._clock()
        with self._lock:
            passed_s, self._looked_at = min(now - self._looked_at, _LONGEST_GAP_S), now
            self._left_s = {name: left - passed_s for name, left in self._left_s.items()}
            return [name for name, left in self._left_s.items() if left <= 0]
