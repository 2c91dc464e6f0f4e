"""The durable queue, on DBOS. A job is a run's id: all else is asked of the server."""

import logging
import secrets
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from urllib.parse import quote

from dbos import (
    DBOS,
    DBOSClient,
    DBOSPortableJSONSerializer,
    WorkflowSerializationFormat,
)
from filelock import FileLock

from voxarena.core.errors import FileError
from voxarena.core.spec import RunSpec
from voxarena.core.workdir import Workdir

_APPLICATION = "voxarena"
# Pinned, or jobs queued before an upgrade would stay queued.
_VERSION = "1"
_WORKFLOW = "place_call"
_LOCAL, _REMOTE = "local", "remote"
_POLL_S = 0.1


class JobQueue:
    """The server's end."""

    def __init__(self, workdir: Workdir) -> None:
        self._client = DBOSClient(
            system_database_url=_migrated(workdir),
            serializer=DBOSPortableJSONSerializer(),
            application_name=_APPLICATION,
        )

    def put(self, spec: RunSpec) -> None:
        """Takes the place of any earlier job for the run."""
        self._client.delete_workflow(spec.run_id)
        self._client.enqueue(
            {
                "workflow_name": _WORKFLOW,
                "workflow_id": spec.run_id,
                "queue_name": _LOCAL if spec.capabilities.computes_locally else _REMOTE,
                "app_version": _VERSION,
                "serialization_type": WorkflowSerializationFormat.PORTABLE,
            },
            spec.run_id,
        )

    def close(self) -> None:
        self._client.destroy()


def serve_jobs(workdir: Workdir, perform: Callable[[str], Awaitable[None]], lines: int) -> None:
    """The worker's end. Returns at once: jobs come on a thread of DBOS's own."""
    DBOS(
        config={
            "name": _APPLICATION,
            "system_database_url": _migrated(workdir),
            "application_version": _VERSION,
            # With a shared id, DBOS would take another worker's calls for interrupted ones.
            "executor_id": secrets.token_hex(8),
            "serializer": DBOSPortableJSONSerializer(),
            "log_level": "ERROR",
        }
    )

    @DBOS.step(preemptible=True)
    async def call(run_id: str) -> None:
        await perform(run_id)

    # To recover a job would be to dial again.
    @DBOS.workflow(
        name=_WORKFLOW,
        max_recovery_attempts=0,
        serialization_type=WorkflowSerializationFormat.PORTABLE,
    )
    async def place_call(run_id: str) -> None:
        await call(run_id)

    DBOS.launch()
    for name, at_once in ((_LOCAL, 1), (_REMOTE, lines)):
        DBOS.register_queue(name, worker_concurrency=at_once, polling_interval_sec=_POLL_S)


def _migrated(workdir: Workdir) -> str:
    path = workdir.job_queue
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA schema_version")
    except (OSError, sqlite3.DatabaseError) as error:
        advice = "If it is damaged, delete it: the queue is rebuilt from the runs' folders"
        raise FileError(path, f"cannot be used ({error}). {advice}") from error
    url = f"sqlite:///{quote(str(path))}"
    logging.getLogger("dbos").setLevel(logging.ERROR)
    with FileLock(path.with_name(f".{path.name}.lock")):
        DBOS.migrate(url)
    return url
