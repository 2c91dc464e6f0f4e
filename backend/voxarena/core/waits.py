from pydantic import Field

from voxarena.core.limits import MAX_CALL_S
from voxarena.core.model import Model


class Waits(Model):
    """Every wait in a call, in seconds."""

    connect_s: float = Field(default=10, gt=0, le=300)
    """For the agent to accept the call and be ready."""
    listen_s: float = Field(default=1, ge=0, le=300)
    """For a greeting, before the caller's first turn."""
    reply_s: float = Field(default=15, gt=0, le=600)
    """For a reply to start, and for one that is open or owed to go on."""
    settle_s: float = Field(default=0.5, ge=0, le=60)
    """The silence that ends a turn, where the agent signals the end of a response."""
    unsignalled_settle_s: float = Field(default=2, ge=0, le=60)
    """The silence that ends a turn, where it does not."""
    resume_s: float = Field(default=4, ge=0, le=60)
    """After a backchannel or a cough, for an agent that has stopped to go on."""
    hang_up_s: float = Field(default=5, ge=0, le=300)
    """For an agent to end the call after the last turn, or to say goodbye once a tool has."""
    tool_s: float = Field(default=60, gt=0, le=600)
    """For a tool's mock or handler to return."""
    turn_s: float = Field(default=120, gt=0, le=MAX_CALL_S)
    """For the agent to finish one turn."""
    call_s: float = Field(default=3600, gt=0, le=MAX_CALL_S)
    """For the whole call."""
