"""The server's events, as far as we read them. The SDK's types take over half a second to load."""

from base64 import b64decode
from typing import Annotated, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    NonNegativeInt,
    PlainValidator,
    TypeAdapter,
    field_validator,
)
from pydantic_core import from_json

_ARGUMENTS = TypeAdapter(dict[str, JsonValue], config=ConfigDict(allow_inf_nan=False))


def _decoded(text: object) -> bytes:
    if not isinstance(text, str):
        raise ValueError("not base64 text")
    return b64decode(text, validate=True)


class Message(BaseModel):
    type: str


class Problem(BaseModel):
    type: str | None = None
    code: str | int | None = None
    message: str | None = None

    def __str__(self) -> str:
        label = self.code or self.type
        return " ".join(filter(None, [self.message, label and f"({label})"])) or "no reason given"


class Counts(BaseModel):
    text_tokens: NonNegativeInt | None = None
    audio_tokens: NonNegativeInt | None = None


class InputCounts(Counts):
    cached_tokens: NonNegativeInt | None = None
    cached_tokens_details: Counts | None = None


class ReportedUsage(BaseModel):
    total_tokens: NonNegativeInt | None = None
    input_tokens: NonNegativeInt | None = None
    output_tokens: NonNegativeInt | None = None
    input_token_details: InputCounts | None = None
    output_token_details: Counts | None = None


class Item(BaseModel):
    type: str
    id: str | None = None
    call_id: str | None = None
    name: str | None = None
    arguments: str | None = None

    def parsed_arguments(self) -> dict[str, JsonValue] | None:
        """None unless they are a JSON object that a log can hold."""
        try:
            return _ARGUMENTS.validate_python(from_json(self.arguments or "{}"))
        except ValueError:
            return None


class StatusDetails(BaseModel):
    reason: str | None = None
    error: Problem | None = None


class Response(BaseModel):
    id: str | None = None
    status: str | None = None
    status_details: StatusDetails | None = None
    output: list[Item] | None = None
    usage: ReportedUsage | None = None

    @field_validator("status_details", mode="before")
    @classmethod
    def _from_plain_words(cls, details: object) -> object:
        return {"reason": details} if isinstance(details, str) else details

    @property
    def ending(self) -> Literal["completed", "cancelled", "incomplete"]:
        if self.status == "cancelled":
            return "cancelled"
        return "incomplete" if self.status == "incomplete" else "completed"


class Error(Message):
    error: Problem


class SpeechStarted(Message):
    pass


class SpeechStopped(Message):
    item_id: str | None = None


class CallerTranscribed(Message):
    item_id: str
    transcript: str
    usage: ReportedUsage | None = None


class TranscriptionFailed(Message):
    error: Problem


class ResponseCreated(Message):
    response: Response


class ResponseDone(Message):
    response: Response
    usage: ReportedUsage | None = None
    """Where xAI puts it."""


class Content(Message):
    response_id: str
    item_id: str
    content_index: int = 0


class AudioDelta(Content):
    delta: Annotated[bytes, PlainValidator(_decoded), Field(repr=False)]


class TranscriptDelta(Content):
    delta: str


class TranscriptDone(Content):
    transcript: str = ""


class ArgumentsDone(Message):
    response_id: str | None = None
    call_id: str
    name: str | None = None
    arguments: str


class ItemDone(Message):
    response_id: str
    item: Item


class BetaAudio(Message):
    pass


_BY_TYPE: dict[str, type[Message]] = {
    "error": Error,
    "input_audio_buffer.speech_started": SpeechStarted,
    "input_audio_buffer.speech_stopped": SpeechStopped,
    "conversation.item.input_audio_transcription.completed": CallerTranscribed,
    "conversation.item.input_audio_transcription.failed": TranscriptionFailed,
    "response.created": ResponseCreated,
    "response.done": ResponseDone,
    "response.output_audio.delta": AudioDelta,
    "response.output_audio_transcript.delta": TranscriptDelta,
    "response.output_audio_transcript.done": TranscriptDone,
    "response.function_call_arguments.done": ArgumentsDone,
    "response.output_item.done": ItemDone,
    "response.audio.delta": BetaAudio,
}


def parse(raw: str | bytes) -> Message:
    """An event of a type that we do not read is a plain `Message`. Raises `ValueError`."""
    fields = from_json(raw, cache_strings="keys")
    return _BY_TYPE.get(Message.model_validate(fields).type, Message).model_validate(fields)
