from typing import Literal, Self

from pydantic import Field, model_validator

from voxarena.core.model import Model

_SERVER_VAD_ONLY = ("threshold", "prefix_padding_ms", "silence_duration_ms")


class OpenAIOptions(Model):
    voice: str = Field(default="marin", min_length=1, examples=["marin", "cedar", "alloy"])
    """The agent's voice."""
    temperature: float | None = Field(default=None, ge=0, le=2)
    """For compatible servers only: OpenAI's own interface has no temperature."""
    speed: float | None = Field(default=None, ge=0.25, le=1.5)
    """How fast the agent speaks, as a multiple of its normal pace."""
    reasoning_effort: Literal["minimal", "low", "medium", "high", "xhigh"] | None = None
    """How long a reasoning model may think before it answers."""
    turn_detection: Literal["server_vad", "semantic_vad"] = "server_vad"
    """Whether the caller's turn ends after a silence, or when the words sound finished."""
    threshold: float = Field(default=0.5, ge=0, le=1)
    """For server_vad: how sure the agent must be that a sound is speech."""
    prefix_padding_ms: int = Field(default=300, ge=0, le=10_000)
    """For server_vad: the audio kept from before the speech."""
    silence_duration_ms: int = Field(default=500, ge=0, le=10_000)
    """For server_vad: the silence that ends the caller's turn."""
    eagerness: Literal["auto", "low", "medium", "high"] = "auto"
    """For semantic_vad: low, medium and high wait at most 8, 4 and 2 seconds."""
    interrupt_response: bool = True
    """Whether the agent stops when the caller speaks over it."""
    noise_reduction: Literal["near_field", "far_field"] | None = None
    """The filter applied to the caller's audio."""
    transcription_model: str | None = Field(default=None, examples=["gpt-4o-mini-transcribe"])
    """A model that writes down the caller's words. It is billed apart, and no score needs it."""

    @model_validator(mode="after")
    def _refuse_settings_without_effect(self) -> Self:
        idle = _SERVER_VAD_ONLY if self.turn_detection == "semantic_vad" else ("eagerness",)
        for name in idle:
            if getattr(self, name) != type(self).model_fields[name].default:
                raise ValueError(f"{name} has no effect with {self.turn_detection}")
        return self
