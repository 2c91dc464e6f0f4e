from pydantic import Field

from voxarena.core.model import Model

EMBEDDING_MODEL = "minilm"


class LocalOptions(Model):
    voice: str = "en_US-john-medium"
    """A Piper voice."""
    speed: float = Field(default=1.0, ge=0.5, le=2)
    """The pace of speech, relative to the voice's own."""
    end_of_turn_ms: float = Field(default=400, ge=100, le=10_000)
    """The silence after which the caller is taken to have finished."""
    interrupt_ms: float = Field(default=160, ge=30, le=10_000)
    """The speech after which the caller is taken to be talking, and the agent stops."""
    whisper_model: str = Field(default="openai/whisper-base", pattern=r"^\w[\w.-]*/\w[\w.-]*$")
    """A Whisper repository on Hugging Face."""
    base_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    """An OpenAI-compatible server. With it, the model is a text model on that server."""
    temperature: float | None = Field(default=None, ge=0, le=2)
    """For the text model."""
