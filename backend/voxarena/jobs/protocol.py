"""What a worker and the server say to each other. Any request may be sent twice."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from voxarena.core.events import Event
from voxarena.core.model import Model
from voxarena.core.spec import ClipOrigin

PREFIX = "/api/ingest"
LEASE_HEADER = "X-VoxArena-Lease"
"""Names one attempt at a run, so that a repeated request is told from a repeated job."""

Stage = Literal["queued", "waiting", "downloading", "preparing", "calling", "scoring", "done"]


class Invitation(Model):
    """All that a new worker is told."""

    url: str
    token: str
    workdir: Path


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
    events: list[Annotated[Event, Field(discriminator="type")]] = []
    levels: list[Level] = []


class Receipt(Model):
    hang_up: bool


class Dialling(Model):
    clips: dict[str, ClipOrigin]


class Ending(Model):
    failure: str | None = None
    """What went wrong outside the call, which its events cannot tell of."""
