"""Follows a run by reading its folder, whichever process is writing it.

Nothing is queued for a reader: a slow one is only further behind in the file.
"""

from contextlib import suppress

import soundfile
from pydantic import ValidationError

from voxarena.core.errors import FileError
from voxarena.core.events import EVENT, TurnEnded
from voxarena.core.manifest import TurnResult
from voxarena.core.workdir import RunFolder
from voxarena.jobs.lease import Lease
from voxarena.jobs.levels import levels_of
from voxarena.jobs.protocol import Level, Stage
from voxarena.server.hub import Hub
from voxarena.server.live_messages import LiveEvent, LiveLevels, LiveMessage, LiveStatus, LiveTurn
from voxarena.store.manifests import read_manifest
from voxarena.store.runs import UNFINISHED

_BYTES_PER_READ = 2**16
_NEWEST_LEVELS_S = 2


class Follower:
    def __init__(self, folder: RunFolder, hub: Hub, after: int) -> None:
        self._folder = folder
        self._ledger = hub.jobs.ledger
        self._after = after
        self._stamp = self._manifest_stamp()
        self._manifest = read_manifest(folder)
        self._scoreboard = hub.scoreboard(self._manifest.spec, folder)
        self._offset = self._seq = self._turn_ended_seq = self._scored_seq = 0
        self._level_ms = 0.0
        self._status: LiveStatus | None = None
        self._turns: dict[str, TurnResult] = {}
        self.behind = True
        self.done = False

    def read(self) -> list[LiveMessage]:
        """The news. It blocks on the disk."""
        # In this order, a run that ends meanwhile has its last events sent before its end is.
        lease = self._ledger.lease_of(self._folder.path.name)
        if (stamp := self._manifest_stamp()) != self._stamp:
            self._stamp, self._manifest = stamp, read_manifest(self._folder)
        events = self._new_events()
        if not self._is_over:
            levels = self._new_levels(lease)
            return [*self._changed(self._status_now(lease)), *events, *levels]
        if self.behind:
            return [*events]
        self.done = True
        turns = self.news_of(self._manifest.turns)
        return [*events, *turns, *self._changed(self._status_now(None))]

    @property
    def has_turns_to_score(self) -> bool:
        return not (self._is_over or self.behind) and self._turn_ended_seq > self._scored_seq

    def score(self) -> list[TurnResult]:
        """Slower than `read`, and may run beside it. Pass the result to `news_of`."""
        self._scored_seq = self._turn_ended_seq
        return self._scoreboard.turns_as_of(self._scored_seq)

    def news_of(self, turns: list[TurnResult]) -> list[LiveTurn]:
        new = [
            turn
            for turn in turns
            if turn.status != "not_measured" and self._turns.get(turn.utterance_id) != turn
        ]
        self._turns |= {turn.utterance_id: turn for turn in new}
        return [LiveTurn(turn=turn) for turn in new]

    def _manifest_stamp(self) -> tuple[int, int, int]:
        try:
            stat = self._folder.manifest.stat()
        except OSError as error:
            raise FileError(self._folder.manifest, f"cannot be read: {error.strerror}") from error
        return stat.st_ino, stat.st_mtime_ns, stat.st_size

    def _new_events(self) -> list[LiveEvent]:
        lines: list[bytes] = []
        with suppress(FileNotFoundError), self._folder.events.open("rb") as log:
            log.seek(self._offset)
            lines = log.readlines(_BYTES_PER_READ)
        # The last line may be half written.
        lines = lines if lines and lines[-1].endswith(b"\n") else lines[:-1]
        size = sum(map(len, lines))
        self._offset += size
        self.behind = size >= _BYTES_PER_READ or (bool(lines) and self._is_over)
        events = []
        for line in lines:
            self._seq += 1
            try:
                event = EVENT.validate_json(line)
            except ValidationError as error:
                raise FileError(self._folder.events, "not an event", self._seq) from error
            if isinstance(event, TurnEnded):
                self._turn_ended_seq = self._seq
            if self._seq > self._after:
                events.append(LiveEvent(seq=self._seq, event=event))
        return events

    @property
    def _is_over(self) -> bool:
        return self._manifest.status not in UNFINISHED

    def _new_levels(self, lease: Lease | None) -> list[LiveLevels]:
        newest = lease.levels if lease else self._recorded_levels()
        if levels := [level for level in newest if level.t_ms > self._level_ms]:
            self._level_ms = levels[-1].t_ms
            return [LiveLevels(levels=levels)]
        return []

    def _recorded_levels(self) -> list[Level]:
        """Of a call that another process is placing."""
        # There is no file, or no header, until the call's first audio is written.
        with suppress(soundfile.LibsndfileError), soundfile.SoundFile(self._folder.audio) as file:
            rate = file.samplerate
            start = max(round(self._level_ms * rate / 1000), file.frames - _NEWEST_LEVELS_S * rate)
            if start < file.frames:
                file.seek(start)
                return levels_of(file.read(dtype="int16", always_2d=True), rate, start)
        return []

    def _status_now(self, lease: Lease | None) -> LiveStatus:
        manifest = self._manifest
        stage: Stage
        if self._is_over:
            stage = "done"
        elif lease:
            stage = lease.stage
        elif manifest.status == "running":
            stage = "calling"
        else:
            stage = "queued" if self._folder.ticket.exists() else "waiting"
        return LiveStatus(
            status=manifest.status,
            stage=stage,
            detail=lease.detail if lease else None,
            placed_elsewhere=not lease and stage in ("waiting", "calling"),
            error_kind=manifest.error_kind,
            error_message=manifest.error_message,
            metrics=manifest.metrics if self._is_over else None,
        )

    def _changed(self, status: LiveStatus) -> list[LiveStatus]:
        before, self._status = self._status, status
        return [] if status == before else [status]
