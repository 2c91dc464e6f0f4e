"""`run` and `run_async`. Both place their calls on a thread and a loop of their own."""

import asyncio
import contextlib
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Unpack

from voxarena.api.definitions import AgentLike, CallerLike
from voxarena.api.options import Options
from voxarena.api.results import Result
from voxarena.runs.signals import StopRequest

# One run at a time, since the scoring of one would disturb the timing of another.
_LINE = ThreadPoolExecutor(1, thread_name_prefix="voxarena")


def run(
    agents: AgentLike | Sequence[AgentLike],
    callers: CallerLike | Sequence[CallerLike] | None = None,
    **options: Unpack[Options],
) -> Result:
    """Have each caller call each agent, side by side; then score and store the calls.

    Raises `UsageError` before any call is placed. A call that breaks is a result that did not
    pass. Ctrl-C hangs up, stores the finished turns, and is raised again.
    """
    __tracebackhide__ = True
    work, stop = _start(agents, callers, options)
    try:
        return work.result()
    finally:
        if not work.done() and not work.cancel():
            stop.request()
            wait([work])


async def run_async(
    agents: AgentLike | Sequence[AgentLike],
    callers: CallerLike | Sequence[CallerLike] | None = None,
    **options: Unpack[Options],
) -> Result:
    """As `run`. If cancelled, it hangs up and stores the finished turns before it gives way."""
    __tracebackhide__ = True
    work, stop = _start(agents, callers, options)
    outcome = asyncio.wrap_future(work)
    try:
        return await asyncio.shield(outcome)
    except asyncio.CancelledError:
        if not work.cancel():
            stop.request()
            with contextlib.suppress(asyncio.CancelledError):
                await asyncio.gather(outcome, return_exceptions=True)
        raise


def _start(
    agents: AgentLike | Sequence[AgentLike],
    callers: CallerLike | Sequence[CallerLike] | None,
    options: Options,
) -> tuple[Future[Result], StopRequest]:
    stop = StopRequest()

    def work() -> Result:
        # It takes seconds to import, which the user's loop must not wait for.
        from voxarena.api.placing import place

        return place(agents, callers, options, stop)

    return _LINE.submit(work), stop
