"""What a worker and the server say to each other. Any request may be sent twice."""

from typing import Literal

from pydantic import Field

from voxarena.core.errors import FaultKind
from voxarena.core.events import Event
from voxarena.core.model import Model
from voxarena.core.spec import ClipOrigin

PREFIX = "/api/ingest"
WORKER_HEADER = "X-VoxArena-Worker"

Stage = Literal["queued", "waiting", "downloading", "preparing", "calling", "scoring", "done"]


class Level(Model):
    """How loud each side was over the stretch that ends at `t_ms`: RMS, from 0 to 1."""

    t_ms: float
    caller: float
    agent: float


class Batch(Model):
    """An empty one is a heartbeat."""

    stage: Stage
    detail: str | None = None
    after: int = Field(ge=0)
    """How many events came before these."""
    events: list[Event] = []
    levels: list[Level] = []


class Receipt(Model):
    hang_up: bool


class Dialling(Model):
    clips: dict[str, ClipOrigin]


class Ending(Model):
    """With a fault, the call was never placed."""

    fault: FaultKind | None = None
    message: str | None = None
