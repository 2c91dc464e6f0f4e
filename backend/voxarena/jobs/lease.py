"""A run that a worker has taken, from then until it is stored."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from filelock import Timeout

from voxarena.core.errors import FileError
from voxarena.core.workdir import RunFolder
from voxarena.jobs.protocol import Batch, Dialling, Level, Receipt, Stage
from voxarena.jobs.received import ReceivedRecording
from voxarena.runs.recover import claim, is_queued
from voxarena.store.manifests import read_manifest
from voxarena.store.runs import Runs

_LEVELS_KEPT = 40
# Others claim a run for a moment, to see whether it is live.
_CLAIM_WAIT_S = 1


class NotYours(Exception):
    """The run is over, or another attempt has it."""


class Lease:
    """While it is held, other processes see the run as live."""

    def __init__(self, folder: RunFolder, holder: str) -> None:
        self.folder = folder
        self.holder = holder
        self.stage: Stage = "waiting"
        self.detail: str | None = None
        self.levels: tuple[Level, ...] = ()
        self.dialled = False
        self.hang_up = False
        self.recording = ReceivedRecording(folder)
        self._ended = False
        self._lock = threading.RLock()
        with ExitStack() as stack:
            if not is_queued(folder):
                raise NotYours
            try:
                stack.enter_context(claim(folder, _CLAIM_WAIT_S))
                self.manifest = read_manifest(folder)
            except (Timeout, FileError):
                raise NotYours from None
            if not is_queued(folder):
                raise NotYours
            self.release = stack.pop_all().close

    @contextmanager
    def unended(self) -> Iterator[None]:
        with self._lock:
            if self._ended:
                raise NotYours
            yield

    def dial(self, dialling: Dialling, runs: Runs) -> None:
        with self.unended():
            if self.dialled:
                return
            # From here on no worker can take the run again, whatever dies.
            self.folder.ticket.unlink()
            self.dialled, self.stage, self.detail = True, "calling", None
            spec = self.manifest.spec.model_copy(update={"clips": dialling.clips})
            self.manifest = self.manifest.model_copy(update={"status": "running", "spec": spec})
            runs.save(self.manifest)

    def add_batch(self, batch: Batch) -> Receipt:
        with self.unended():
            if self.dialled:
                self.recording.add_events(batch.after, batch.events)
                newest_ms = self.levels[-1].t_ms if self.levels else -1
                new = [level for level in batch.levels if level.t_ms > newest_ms]
                self.levels = (*self.levels, *new)[-_LEVELS_KEPT:]
            else:
                self.stage, self.detail = batch.stage, batch.detail
            return Receipt(hang_up=self.hang_up)

    def add_audio(self, after: int, rate: int, pcm: bytes) -> None:
        with self.unended():
            self.recording.add_audio(after, rate, pcm)

    def end(self) -> None:
        """Take nothing more. Only the first to ask may store the run: others get NotYours."""
        with self.unended():
            self._ended = True
            self.stage, self.detail = "scoring" if self.dialled else "waiting", None
