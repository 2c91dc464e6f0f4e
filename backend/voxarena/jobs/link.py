"""The worker's way to the server."""

import asyncio
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx

from voxarena.core.model import Model
from voxarena.jobs.protocol import LEASE_HEADER, PREFIX, Invitation

_ATTEMPTS = 4
_PAUSE_S = 0.5
_TIMEOUT_S = 15


class RunGone(Exception):
    """The server has closed the run, or given it to another."""


class LinkBroken(Exception):
    pass


class Link:
    """Requests are made on threads, so that none holds up the loop that times the calls."""

    def __init__(self, invitation: Invitation) -> None:
        self._client = httpx.Client(
            base_url=invitation.url + PREFIX,
            headers={"Authorization": f"Bearer {invitation.token}"},
            trust_env=False,
        )
        # Two for each call, since one may be waiting on the server, and the worker's heartbeat.
        self._threads = ThreadPoolExecutor(32, "link")

    async def post(
        self, path: str, body: Model | bytes = b"", *, lease: str = "", patient: bool = False
    ) -> bytes:
        request = partial(self._post, path, body, lease, None if patient else _TIMEOUT_S)
        return await asyncio.get_running_loop().run_in_executor(self._threads, request)

    def _post(self, path: str, body: Model | bytes, lease: str, timeout: float | None) -> bytes:
        kind = "application/json" if isinstance(body, Model) else "application/octet-stream"
        content = body.model_dump_json() if isinstance(body, Model) else body
        headers = {"Content-Type": kind, LEASE_HEADER: lease}
        for attempt in range(_ATTEMPTS):
            time.sleep(attempt * _PAUSE_S)
            try:
                answer = self._client.post(path, content=content, headers=headers, timeout=timeout)
            except httpx.TransportError:
                continue
            if answer.status_code == httpx.codes.GONE:
                raise RunGone
            if answer.is_error:
                raise LinkBroken(f"The server answered {answer.status_code}: {answer.text[:500]}")
            return answer.content
        raise LinkBroken("The server could not be reached.")


class RunLink:
    """The link, for one attempt at one run."""

    def __init__(self, link: Link, run_id: str) -> None:
        self._link = link
        self._run_id = run_id
        self._lease = secrets.token_hex(8)

    async def post(self, what: str, body: Model | bytes = b"", *, patient: bool = False) -> bytes:
        path = f"/runs/{self._run_id}/{what}"
        return await self._link.post(path, body, lease=self._lease, patient=patient)
