"""How late the harness itself runs."""

from collections import Counter

from voxarena.core.events import HarnessLag, HarnessStalled

_STALL_MS = 100


class LagMeter:
    def __init__(self) -> None:
        self._frames_by_tenth_ms: Counter[int] = Counter()
        self._stalled_until_ms = 0.0

    def record(self, due_ms: float, now_ms: float) -> HarnessStalled | None:
        """Count one frame. The first one that a stall delayed reports the stall."""
        late_ms = max(0.0, now_ms - due_ms)
        self._frames_by_tenth_ms[round(late_ms * 10)] += 1
        if late_ms < _STALL_MS or due_ms < self._stalled_until_ms:
            return None
        self._stalled_until_ms = now_ms
        return HarnessStalled(span=(round(due_ms, 1), round(now_ms, 1)))

    def summary(self) -> HarnessLag | None:
        counts = self._frames_by_tenth_ms
        tolerated = counts.total() * 0.05
        for tenths in sorted(counts, reverse=True):
            tolerated -= counts[tenths]
            if tolerated < 0:
                return HarnessLag(p95_ms=tenths / 10, max_ms=max(counts) / 10)
        return None
