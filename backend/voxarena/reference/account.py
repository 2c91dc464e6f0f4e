"""The reference agent's own record of a call: what happened, not what was planned."""

from typing import Literal

from pydantic import BaseModel, JsonValue

Protocol = Literal["openai", "gemini", "websocket", "pipecat", "twilio-stream", "webrtc"]


def url_key(protocol: str) -> str:
    """The name under which the agent prints its address as a bot."""
    return f"REFERENCE_{protocol.upper().replace('-', '_')}_URL"


class TurnAccount(BaseModel):
    ttfa_ms: float | None = None
    time_to_answer_ms: float | None = None
    stop_latency_ms: float | None = None
    """Of this turn's reply, when the next turn cut into it."""
    played_ms: float | None = None
    """How much of the reply had played when the agent told the client to stop."""


class Account(BaseModel):
    protocol: Protocol
    model: str = ""
    setup: dict[str, JsonValue] = {}
    turns: list[TurnAccount] = []
    received: list[dict[str, JsonValue]] = []
    """Every message from the client after its setup, audio apart."""
    violations: list[str] = []
    """What a vendor would have refused, or a harness must not do."""
