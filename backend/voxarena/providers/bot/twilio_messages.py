"""The messages of a Twilio media stream, in either direction."""

from base64 import b64encode

from pydantic import Base64Bytes, BaseModel, JsonValue, model_validator

from voxarena.providers.bot.mulaw import from_mulaw, to_mulaw

RATE = 8000


class Media(BaseModel):
    payload: Base64Bytes
    track: str | None = None

    @property
    def pcm(self) -> bytes:
        return from_mulaw(self.payload)


class Mark(BaseModel):
    name: str


class StreamMessage(BaseModel):
    """Parse with `model_validate_json`. Events and keys that are not named here pass."""

    event: str
    streamSid: str | None = None
    media: Media | None = None
    mark: Mark | None = None
    start: dict[str, JsonValue] | None = None

    @model_validator(mode="after")
    def _has_its_body(self) -> "StreamMessage":
        if self.event in ("media", "mark") and getattr(self, self.event) is None:
            raise ValueError(f"a {self.event} event has no {self.event}")
        return self


def payload_of(pcm: bytes) -> str:
    """PCM16 at 8 kHz, as a media message carries it."""
    return b64encode(to_mulaw(pcm)).decode()
