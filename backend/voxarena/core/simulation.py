"""A caller that improvises: who it is, what it wants, and what it thinks and listens with."""

from typing import Literal

from pydantic import Field, JsonValue

from voxarena.core.evaluation import Evaluation
from voxarena.core.limits import MAX_CALL_S, MAX_PROMPT_CHARS, MAX_TURNS
from voxarena.core.model import Model


class Persona(Model):
    """Who is calling."""

    name: str = Field(min_length=1, max_length=100)
    prompt: str = Field(min_length=1, max_length=MAX_PROMPT_CHARS)
    """Who they are and how they talk, addressed to them: "You are a nurse in a hurry"."""
    tts: Literal["piper", "cartesia"] = "piper"
    """What speaks for them. Piper runs on this machine."""
    voice: str | None = Field(default=None, max_length=200)
    """A Piper voice's name, or a Cartesia voice's id."""
    pace: float = Field(default=1, ge=0.6, le=1.5)
    """How fast they speak. 1 is the voice's own speed."""


class Scenario(Model):
    """Why they are calling, and what must come of it."""

    name: str = Field(min_length=1, max_length=100)
    goal: str = Field(min_length=1, max_length=MAX_PROMPT_CHARS)
    """What the caller wants, with any facts that they may be asked for."""
    evaluations: list[Evaluation] = []
    """Of the whole call. The caller does not see them."""
    expect_state: dict[str, JsonValue] = {}
    """A subset of the mocks' state at the end of the call."""
    max_turns: int = Field(default=12, ge=1, le=MAX_TURNS)
    """The caller hangs up after this many turns."""
    max_s: float = Field(default=600, gt=0, le=MAX_CALL_S)
    """The caller starts no turn after this many seconds, its own thinking apart."""


class Simulator(Model):
    """What a caller thinks and listens with. Addresses and keys come from the settings."""

    provider: Literal["auto", "openai", "gemini"] = "auto"
    """`openai` is any compatible server. `auto` is the first that the settings allow."""
    model: str | None = Field(default=None, max_length=200)
    stt: Literal["whisper", "deepgram"] = "whisper"
    """What recognises an agent that gives no transcript. Whisper runs on this machine."""
    timeout_s: float = Field(default=60, gt=0, le=600)
    """For each request to the model, or to a hosted voice or recogniser."""
