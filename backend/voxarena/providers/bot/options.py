import re
from typing import ClassVar, Literal
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from voxarena.core.model import Model
from voxarena.providers.bot.secrets import REFERENCE

Rate = Literal[8000, 16000, 24000, 32000, 44100, 48000]

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


class BotOptions(Model):
    greets_first: bool = Field(default=False, title="Greets first")
    """Wait for a greeting as long as for a reply. One within 2 s is waited out anyway."""
    mock_tools: bool = Field(default=False, title="Serve the mocks")
    """Serve the template's tools over HTTP during the call, and score the bot's calls to them."""
    same_prompt: bool = Field(default=False, title="Uses the template's prompt")
    """The bot's prompt is the template's, so what it says can be held against that."""


class WithSecrets(Model):
    """Options whose `url`, `headers` and `parameters` are stored with names for their secrets."""


class AddressedOptions(BotOptions, WithSecrets):
    """No message of these checks quotes the value, which may hold a secret."""

    schemes: ClassVar[tuple[str, ...]] = ("ws", "wss")

    url: str = Field(title="URL", max_length=8192, repr=False)
    """Where the bot listens. Write a token as ${BOT_TOKEN}, and set that in the settings."""
    headers: dict[str, str] = Field(
        default={},
        title="Headers",
        max_length=50,
        repr=False,
        examples=[{"X-Api-Key": "${BOT_TOKEN}"}],
    )
    """Sent when connecting. Values are secret, so name a setting: Bearer ${BOT_TOKEN}."""

    @field_validator("url")
    @classmethod
    def _check_url(cls, typed: str) -> str:
        text = typed.strip()
        try:
            url = urlsplit(text)
            host = (url.hostname or "").encode("idna") if url.port != 0 else b""
        except ValueError:
            raise ValueError("its host or port is malformed") from None
        if url.scheme not in cls.schemes or not host:
            starts = " or ".join(f"{scheme}://" for scheme in cls.schemes)
            raise ValueError(f"it must start with {starts} and a host")
        if REFERENCE.search(url.netloc.rpartition("@")[2]):
            raise ValueError("a secret cannot be part of the host")
        if not re.fullmatch(r"[!-~]+", text) or "#" in text:
            raise ValueError("it must hold no space, # or character outside ASCII")
        return text

    @field_validator("headers")
    @classmethod
    def _check_headers(cls, headers: dict[str, str]) -> dict[str, str]:
        if not all(map(_HEADER_NAME.fullmatch, headers)):
            raise ValueError("a header's name holds only letters, digits and dashes")
        if not all(value.isascii() and value.isprintable() for value in headers.values()):
            raise ValueError("a header's value is one line of ASCII")
        return {name: value.strip() for name, value in headers.items()}
