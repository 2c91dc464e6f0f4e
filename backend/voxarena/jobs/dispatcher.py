"""The server's side of jobs: queues runs, keeps one worker alive, and settles what it drops."""

import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from voxarena.core.errors import VoxArenaError
from voxarena.core.spec import RunSpec
from voxarena.jobs.ledger import Ledger
from voxarena.jobs.silence import SilenceWatch
from voxarena.jobs.worker_process import WorkerProcess
from voxarena.runs.recover import is_queued, recover_abandoned
from voxarena.runs.workspace import Workspace
from voxarena.store.manifests import read_manifest

if TYPE_CHECKING:
    from voxarena.jobs.queue import JobQueue

_WORKER = "worker"
_LOOK_S = 0.5
_SWEEP_S = 5
# The worker's imports would compete with the server's first page.
_HEAD_START_S = 2
_START_S = 120
_HANG_UP_S = 8
_LONGEST_PAUSE_S = 30

logger = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._watch = SilenceWatch()
        self._worker: WorkerProcess | None = None
        self._failed_starts = 0
        self._queueing = threading.Lock()
        self._wanted = threading.Event()
        self._stopping = threading.Event()
        self.ledger = Ledger(workspace, self._watch, self._stopping.is_set)

    def submit(self, specs: list[RunSpec]) -> None:
        """The runs first, then their jobs: a run without a job is given one at the next start."""
        from voxarena.runs.plan import pending_manifest

        self._wanted.set()
        with self._queueing:
            queue = self._queue
            for spec in specs:
                folder = self._workspace.workdir.run_folder(spec.agent.provider, spec.run_id)
                folder.path.mkdir(parents=True)
                folder.ticket.touch()
                self._workspace.store.runs.save(pending_manifest(spec))
            for spec in specs:
                queue.put(spec)

    def admits(self, token: str) -> bool:
        worker = self._worker
        return bool(worker and secrets.compare_digest(token.encode(), worker.token.encode()))

    def heard_from_worker(self) -> None:
        self._failed_starts = 0
        self._watch.heard(_WORKER)

    @contextmanager
    def running(self, url: str) -> Iterator[None]:
        """`url` is where a worker reaches the ingest routes."""
        threads = [
            threading.Thread(target=self._keep_a_worker, args=[url], name="jobs", daemon=True),
            threading.Thread(target=self._sweep, name="sweep", daemon=True),
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            self._wanted.set()
            for thread in threads:
                thread.join()
            if queue := vars(self).pop("_queue", None):
                queue.close()

    @cached_property
    def _queue(self) -> "JobQueue":
        # Importing DBOS takes a second, which the first page should not wait for.
        from voxarena.jobs.queue import JobQueue

        return JobQueue(self._workspace.workdir)

    def _keep_a_worker(self, url: str) -> None:
        self._wanted.wait(_HEAD_START_S)
        pause_s = 0.0
        while not self._stopping.wait(pause_s):
            self._failed_starts += 1
            try:
                self._run_worker(url)
            except Exception:  # A full disk passes, and nothing would start this thread again.
                logger.exception("The worker could not be started")
            pause_s = min(2**self._failed_starts - 1, _LONGEST_PAUSE_S)

    def _run_worker(self, url: str) -> None:
        self._requeue()
        self._watch.heard(_WORKER, _START_S)
        worker = self._worker = WorkerProcess(url, self._workspace.workdir)
        try:
            while worker.is_running and not self._watch.overdue():
                if self._stopping.wait(_LOOK_S):
                    worker.stop(_HANG_UP_S)
                    return
            logger.warning("The worker %s.", "froze" if worker.is_running else "died")
            worker.kill()
        finally:
            self._worker = None
            self.ledger.write_off(crashed=not self._stopping.is_set())

    def _requeue(self) -> None:
        """Oldest first. The last worker may have taken their jobs with it."""
        with self._queueing:
            for folder in filter(is_queued, self._workspace.store.runs.unfinished()):
                self._queue.put(read_manifest(folder).spec)

    def _sweep(self) -> None:
        """For the runs of a command, or of an earlier server, that was killed."""
        while True:
            try:
                recover_abandoned(self._workspace)
            except (VoxArenaError, OSError) as error:
                logger.warning("Abandoned runs could not be recovered: %s", error)
            if self._stopping.wait(_SWEEP_S):
                return
