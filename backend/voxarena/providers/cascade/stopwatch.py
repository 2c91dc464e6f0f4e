"""Charges each moment between the caller's last word and the answer to one stage."""

import asyncio
from collections import defaultdict

from voxarena.core.events import Stages


def now_s() -> float:
    return asyncio.get_running_loop().time()


class Stopwatch:
    def __init__(self, since_s: float) -> None:
        self._since_s = since_s
        self._spent_s: defaultdict[str, float] = defaultdict(float)

    def charge(self, stage: str, until_s: float | None = None) -> None:
        until_s = now_s() if until_s is None else until_s
        self._spent_s[stage] += until_s - self._since_s
        self._since_s = until_s

    def read(self, queued_s: float) -> Stages:
        spent_s = self._spent_s | {"queued": queued_s}
        return Stages(**{f"{stage}_ms": round(s * 1000, 1) for stage, s in spent_s.items()})
