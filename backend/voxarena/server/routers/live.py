"""A run as it happens."""

import asyncio
import os
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, WebSocket, WebSocketDisconnect

from voxarena.core.errors import UsageError
from voxarena.core.manifest import TurnResult
from voxarena.server.deps import RunFolderDep, WorkspaceDep, run_folder_of
from voxarena.server.follower import Follower
from voxarena.server.hub import HubDep
from voxarena.server.live_messages import LiveMessage
from voxarena.server.paging import Paged

router = APIRouter(tags=["live"])

_POLL_S = 0.08
_NO_SUCH_RUN = 4404
_LOWEST_PRIORITY = 19


def _give_way() -> None:
    # Only Linux keeps a priority for each thread.
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _LOWEST_PRIORITY)


# However many calls are being watched, scoring them must not slow those being timed.
_SCORER = ThreadPoolExecutor(1, "live-scoring", _give_way)

After = Annotated[int, Query(ge=0, description="The `seq` of the last event seen.")]


@router.get("/runs/{run_id}/live")
def poll_run(folder: RunFolderDep, hub: HubDep, after: After = 0) -> Paged[LiveMessage]:
    """The next messages that the WebSocket at this address would send."""
    follower = Follower(folder, hub, after)
    messages = follower.read()
    while follower.behind and not any(message.type == "event" for message in messages):
        messages += follower.read()
    if follower.has_turns_to_score:
        messages += follower.news_of(follower.score())
    return Paged(items=messages, total=len(messages))


@router.websocket("/runs/{run_id}/live")
async def follow_run(
    socket: WebSocket, run_id: str, workspace: WorkspaceDep, hub: HubDep, after: After = 0
) -> None:
    await socket.accept()
    # Uvicorn's socket raises RuntimeError when it is written to after the browser has left.
    with suppress(WebSocketDisconnect, RuntimeError):
        leaving = asyncio.create_task(_until_closed(socket))
        try:
            folder = await asyncio.to_thread(run_folder_of, run_id, workspace)
            await _relay(await asyncio.to_thread(Follower, folder, hub, after), socket, leaving)
            await socket.close()
        except (HTTPException, UsageError):
            await socket.close(_NO_SUCH_RUN, "There is no such run, or it cannot be read.")
        finally:
            leaving.cancel()


async def _relay(follower: Follower, socket: WebSocket, leaving: asyncio.Task[None]) -> None:
    scoring: asyncio.Future[list[TurnResult]] | None = None
    while not leaving.done():
        await _send(socket, await asyncio.to_thread(follower.read))
        if follower.done:
            return
        if scoring and scoring.done():
            await _send(socket, follower.news_of(scoring.result()))
            scoring = None
        if not scoring and follower.has_turns_to_score:
            scoring = asyncio.wrap_future(_SCORER.submit(follower.score))
        if not follower.behind:
            await asyncio.wait([leaving], timeout=_POLL_S)


async def _send(socket: WebSocket, messages: Sequence[LiveMessage]) -> None:
    for message in messages:
        await socket.send_text(message.model_dump_json())


async def _until_closed(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
