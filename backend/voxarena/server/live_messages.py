"""What the live socket sends, one JSON object a message."""

from typing import Annotated, Literal

from pydantic import Field

from voxarena.core.errors import FaultKind
from voxarena.core.events import Event
from voxarena.core.manifest import Metrics, RunStatus, TurnResult
from voxarena.core.model import Model
from voxarena.jobs.protocol import Level, Stage


class LiveStatus(Model):
    """Sent on connecting and on each change, but the stage `done` is always the last message."""

    type: Literal["status"] = "status"
    status: RunStatus
    stage: Stage
    detail: str | None = None
    """What is being downloaded, or waited for."""
    placed_elsewhere: bool = False
    """By another process, such as a command, so it cannot be cancelled here."""
    error_kind: FaultKind | None = None
    error_message: str | None = None
    metrics: Metrics | None = None
    """Once the run is done."""


class LiveEvent(Model):
    type: Literal["event"] = "event"
    seq: int
    """Its line in the event log, from 1. Pass the last one seen as `after` to resume."""
    event: Annotated[Event, Field(discriminator="type")]


class LiveLevels(Model):
    """The newest levels. Those that a browser missed are not sent again."""

    type: Literal["levels"] = "levels"
    levels: list[Level]


class LiveTurn(Model):
    """A scored turn. It replaces any earlier one with its `utterance_id`."""

    type: Literal["turn"] = "turn"
    turn: TurnResult


LiveMessage = Annotated[LiveStatus | LiveEvent | LiveLevels | LiveTurn, Field(discriminator="type")]
