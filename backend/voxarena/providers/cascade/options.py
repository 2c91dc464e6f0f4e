from pydantic import Field, ValidationInfo, field_validator

from voxarena.providers.cascade.services.catalog import find_service
from voxarena.providers.cascade.services.choice import ServiceChoice
from voxarena.providers.cascade.tunings import Tunings

EMBEDDING_MODEL = "minilm"


class KeylessOptions(Tunings):
    voice: str = "en_US-john-medium"
    """A Piper voice."""
    speed: float = Field(default=1.0, ge=0.5, le=2)
    """The pace of Piper's speech, relative to the voice's own."""
    whisper_model: str = Field(default="openai/whisper-base", pattern=r"^\w[\w.-]*/\w[\w.-]*$")
    """A Whisper repository on Hugging Face."""


class CascadeOptions(KeylessOptions):
    stt: ServiceChoice | None = Field(default=None, title="Recognition")
    """A Pipecat STT service, in place of Whisper on this machine."""
    llm: ServiceChoice | None = Field(default=None, title="Text model")
    """A Pipecat LLM service, in place of the embedding brain. It runs the agent's model."""
    tts: ServiceChoice | None = Field(default=None, title="Synthesis")
    """A Pipecat TTS service, in place of Piper on this machine."""

    @field_validator("stt", "llm", "tts")
    @classmethod
    def _fits_its_stage(
        cls, choice: ServiceChoice | None, info: ValidationInfo
    ) -> ServiceChoice | None:
        if choice is None:
            return None
        if (stage := find_service(choice.service).stage) != info.field_name:
            raise ValueError(f"{choice.service} belongs under {stage}")
        if stage == "llm" and "model" in choice.settings:
            raise ValueError("give the text model as the agent's `model`")
        if stage == "llm" and "system_instruction" in choice.settings:
            raise ValueError("give the prompt as the agent's `system_prompt`")
        return choice

    @property
    def services(self) -> list[ServiceChoice]:
        return [choice for choice in (self.stt, self.llm, self.tts) if choice]
