from typing import Literal

from pydantic import Field

from voxarena.core.model import Model


class XaiOptions(Model):
    voice: str = Field(default="eve", min_length=1)
    """The agent's voice."""
    speed: float | None = Field(default=None, gt=0, le=4)
    """How fast the agent speaks, as a multiple of its normal pace."""
    reasoning_effort: Literal["none", "high"] | None = None
    """Whether the model thinks before it answers."""
    threshold: float | None = Field(default=None, ge=0, le=1)
    """How sure the agent must be that a sound is speech. Unset, it is xAI's choice."""
    prefix_padding_ms: int = Field(default=300, ge=0, le=10_000)
    """The audio kept from before the speech."""
    silence_duration_ms: int = Field(default=500, ge=0, le=10_000)
    """The silence that ends the caller's turn."""
    transcription_model: str | None = Field(default=None, examples=["grok-transcribe"])
    """A model that writes down the caller's words. No score needs it."""
