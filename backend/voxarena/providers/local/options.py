from pydantic import Field

from voxarena.providers.cascade.options import CascadeOptions, KeylessOptions


class LocalOptions(KeylessOptions):
    base_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    """An OpenAI-compatible server. With it, the model is a text model on that server."""
    temperature: float | None = Field(default=None, ge=0, le=2)
    """For the text model."""

    def as_cascade(self) -> CascadeOptions:
        return CascadeOptions(**self.model_dump(include=set(KeylessOptions.model_fields)))
