"""Settings, by precedence: the environment, the saved ones, the workdir's .env, the default."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from voxarena.core.errors import UsageError

Source = Literal["environment", "saved", ".env", "default"]


@dataclass(frozen=True)
class Setting:
    description: str
    default: str | None = None
    secret: bool = False


KNOWN: dict[str, Setting] = {
    "OPENAI_API_KEY": Setting("Key for OpenAI", secret=True),
    "GOOGLE_API_KEY": Setting("Key for Gemini and Google's voices", secret=True),
    "LOCAL_LLM_API_KEY": Setting("Key for the local agent's text model", secret=True),
    "OPENAI_REALTIME_URL": Setting("Realtime socket", "wss://api.openai.com/v1/realtime"),
    "TTS_ENGINE": Setting("The caller's voice", "auto"),
    "OPENAI_TTS_MODEL": Setting("Model for the caller's voice", "gpt-4o-mini-tts"),
    "OPENAI_TTS_VOICE": Setting("The caller's OpenAI voice", "alloy"),
    "GOOGLE_TTS_VOICE": Setting("The caller's Google voice", "en-US-Neural2-F"),
    "ACTIVE_TEMPLATE": Setting("The template used when none is named", "restaurant"),
}


@dataclass(frozen=True)
class Settings:
    environment: Mapping[str, str] = field(default_factory=lambda: dict(os.environ), repr=False)
    saved: Mapping[str, str] = field(default_factory=dict, repr=False)
    env_file: Mapping[str, str] = field(default_factory=dict, repr=False)

    def get(self, key: str) -> str | None:
        return self.lookup(key)[0]

    def require(self, key: str) -> str:
        if value := self.get(key):
            return value
        raise UsageError(f"{key} is not set. Export it, or run: voxarena config set {key} VALUE")

    def lookup(self, key: str) -> tuple[str | None, Source]:
        layers: dict[Source, Mapping[str, str]] = {
            "environment": self.environment,
            "saved": self.saved,
            ".env": self.env_file,
        }
        for source, layer in layers.items():
            # CI systems export a secret that nobody filled in as an empty string.
            if value := layer.get(key, "").strip():
                return value, source
        return (KNOWN[key].default if key in KNOWN else None), "default"

    def redact(self, text: str) -> str:
        for key, setting in KNOWN.items():
            if setting.secret and (value := self.get(key)):
                text = text.replace(value, f"[{key}]")
        return text
