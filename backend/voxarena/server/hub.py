"""What the routes on runs in progress share."""

import threading
from typing import Annotated
from weakref import WeakValueDictionary

from fastapi import Depends, HTTPException
from starlette.requests import HTTPConnection

from voxarena.core.errors import FileError
from voxarena.core.manifest import TurnResult
from voxarena.core.spec import RunSpec
from voxarena.core.workdir import RunFolder
from voxarena.jobs.dispatcher import Dispatcher
from voxarena.runs.workspace import Workspace
from voxarena.scoring.recording import Recording
from voxarena.scoring.so_far import RunningScore


class Scoreboard:
    """One run's turns so far, scored once for all who watch it."""

    def __init__(self, spec: RunSpec, folder: RunFolder) -> None:
        self._score = RunningScore(spec)
        self._folder = folder
        self._lock = threading.Lock()
        self._events_scored = 0
        self._turns: list[TurnResult] = []

    def turns_as_of(self, seq: int) -> list[TurnResult]:
        with self._lock:
            if seq > self._events_scored:
                try:
                    recording = Recording.read(self._folder)
                    self._turns = self._score.turns(recording)
                except FileError:
                    # The run's final score says what is wrong with its recording.
                    return self._turns
                self._events_scored = len(recording.events)
            return self._turns


class Hub:
    def __init__(self, workspace: Workspace) -> None:
        self.jobs = Dispatcher(workspace)
        self._scoreboards: WeakValueDictionary[str, Scoreboard] = WeakValueDictionary()

    def scoreboard(self, spec: RunSpec, folder: RunFolder) -> Scoreboard:
        """It lives for as long as somebody holds it."""
        return self._scoreboards.setdefault(spec.run_id, Scoreboard(spec, folder))


async def _hub(connection: HTTPConnection) -> Hub:
    hub: Hub | None = getattr(connection.app.state, "hub", None)
    if hub is None:
        raise HTTPException(503, "Jobs are not running: serve the app with its lifespan on.")
    return hub


HubDep = Annotated[Hub, Depends(_hub)]
