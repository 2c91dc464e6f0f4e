"""RTVI, the JSON messages that a Pipecat bot exchanges with its client beside the audio."""

from pydantic import BaseModel, JsonValue

from voxarena.core.events import CallerTranscript, Notice
from voxarena.providers.bot.base_bot import BotAdapter
from voxarena.providers.remote.faults import Faults

_LABEL = "rtvi-ai"

CLIENT_READY: dict[str, JsonValue] = {
    "label": _LABEL,
    "type": "client-ready",
    "id": "client-ready",
    "data": {"version": "2.3.0", "about": {"library": "voxarena"}},
}


class _Message(BaseModel):
    label: JsonValue = None
    type: JsonValue = None
    data: JsonValue = None


async def relay_rtvi(bot: BotAdapter, raw: str | bytes, faults: Faults) -> None:
    """Pass on the transcripts and errors in one message. An application's own are left alone."""
    try:
        message = _Message.model_validate_json(raw)
    except ValueError as error:
        raise faults.garbled(error) from None
    if message.label != _LABEL:
        return
    match message.type, message.data:
        # The model's own text is not taken: it includes what was never spoken.
        case "bot-tts-text", {"text": str(text)}:
            await bot.transcribe(f" {text.strip()}")
        case "user-transcription", {"text": str(text), "final": True}:
            await bot.report(CallerTranscript(text=text))
        case "error", {"error": str(reason), "fatal": True}:
            raise faults.fault("agent_error", "reported an error", reason)
        case "error" | "error-response", {"error": str(reason)}:
            note = faults.fault("agent_error", "reported an error", reason)
            await bot.report(Notice(message=str(note)))
