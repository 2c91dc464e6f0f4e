from typing import Literal

from pydantic import Field

from voxarena.core.model import Model


class GeminiOptions(Model):
    voice: str = Field(default="Puck", min_length=1, examples=["Puck", "Charon", "Kore", "Aoede"])
    """The agent's voice."""
    temperature: float | None = Field(default=None, ge=0, le=2)
    """How much the agent's wording varies."""
    language: str | None = Field(default=None, examples=["en-US"])
    """The language that the agent speaks, as a BCP 47 code."""
    thinking_level: Literal["minimal", "low", "medium", "high"] | None = None
    """How long a thinking model may think before it answers."""
    # Google publishes no defaults for turn detection, so each is always sent.
    start_sensitivity: Literal["low", "high"] = "high"
    """How readily a sound counts as the start of the caller's speech."""
    end_sensitivity: Literal["low", "high"] = "high"
    """How readily a pause counts as the end of the caller's speech."""
    prefix_padding_ms: int = Field(default=20, ge=0, le=10_000)
    """The speech needed before the caller's turn starts."""
    silence_duration_ms: int = Field(default=500, ge=0, le=10_000)
    """The silence that ends the caller's turn."""
    interrupt_response: bool = True
    """Whether the agent stops when the caller speaks over it."""
