import asyncio


class CallClock:
    """Milliseconds since the line opened. It reads the loop's time, which tests make virtual."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._origin: float | None = None

    def start(self) -> None:
        self._origin = self._loop.time()

    def now_ms(self) -> float:
        return 0.0 if self._origin is None else (self._loop.time() - self._origin) * 1000

    async def sleep_until(self, ms: float) -> None:
        await asyncio.sleep((ms - self.now_ms()) / 1000)
