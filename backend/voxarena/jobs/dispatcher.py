"""The server's side of jobs: queues runs, keeps one worker alive, and settles what it drops."""

import contextlib
import logging
import secrets
import threading
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from voxarena.core.errors import VoxArenaError
from voxarena.core.manifest import Manifest
from voxarena.core.spec import RunSpec
from voxarena.jobs.lease import NotYours
from voxarena.jobs.ledger import Ledger
from voxarena.jobs.rounds import Rounds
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
        self._rounds = Rounds(workspace, self.ledger, lambda spec: self._queue.put(spec))

    def submit(self, specs: list[RunSpec]) -> None:
        """The runs first, then their jobs: a run without a job is given one at the next start."""
        from voxarena.runs.plan import pending_manifest

        self._wanted.set()
        with self._queueing:
            # A queue that cannot be opened refuses the launch before any run is stored.
            _ = self._queue
            for spec in specs:
                folder = self._workspace.workdir.run_folder(spec.agent.provider, spec.run_id)
                folder.path.mkdir(parents=True)
                folder.ticket.touch()
            self._workspace.store.runs.save(*_in_order(map(pending_manifest, specs)))
            self._rounds.admit(specs)

    def advance(self) -> None:
        """Start the next round of each batch whose last one is over."""
        with self._queueing:
            self._rounds.advance()

    def cancel_batch(self, batch_id: str) -> None:
        """Raises NotYours if a command is placing it."""
        with self._queueing:
            current = self._rounds.cancel(batch_id)
        for folder in current:
            # It may have ended meanwhile.
            with contextlib.suppress(NotYours):
                self.ledger.cancel(folder)

    def admits(self, token: str) -> bool:
        worker = self._worker
        return bool(worker and secrets.compare_digest(token.encode(), worker.token.encode()))

    def heard_from_worker(self) -> None:
        self._failed_starts = 0
        self._watch.heard(_WORKER)

    @contextlib.contextmanager
    def running(self, url: str) -> Iterator[None]:
        """`url` is where a worker reaches the ingest routes."""
        threads = [
            threading.Thread(target=self._keep_a_worker, args=[url], name="jobs", daemon=True),
            threading.Thread(target=self._sweep, name="sweep", daemon=True),
            threading.Thread(target=self._feed, name="rounds", daemon=True),
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            self._wanted.set()
            self.ledger.changed.set()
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
            queued = filter(is_queued, self._workspace.store.runs.unfinished())
            self._rounds.admit([read_manifest(folder).spec for folder in queued])

    def _feed(self) -> None:
        while not self._stopping.is_set():
            # A run that the sweep settles sets nothing.
            self.ledger.changed.wait(_SWEEP_S)
            self.ledger.changed.clear()
            try:
                self.advance()
            except Exception:  # A full disk passes, and nothing would start this thread again.
                logger.exception("A batch's next round could not be queued")

    def _sweep(self) -> None:
        """For the runs of a command, or of an earlier server, that was killed."""
        while True:
            try:
                recover_abandoned(self._workspace)
            except (VoxArenaError, OSError) as error:
                logger.warning("Abandoned runs could not be recovered: %s", error)
            if self._stopping.wait(_SWEEP_S):
                return


def _in_order(manifests: Iterable[Manifest]) -> list[Manifest]:
    """Their times are all that keeps their order, and a clock may tick too coarsely for that."""
    now = datetime.now(UTC)
    return [
        manifest.model_copy(update={"created_at": now + timedelta(microseconds=position)})
        for position, manifest in enumerate(manifests)
    ]
