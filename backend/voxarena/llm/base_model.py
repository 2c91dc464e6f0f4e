"""The contract that a vendor's text model fulfils."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal
from urllib.parse import urlsplit

from voxarena.core.errors import VoxArenaError
from voxarena.core.events import Tokens
from voxarena.core.text import one_line
from voxarena.core.tls import LOOPBACK, trusting
from voxarena.settings import Settings

_LONGEST_DETAIL = 300

FailureKind = Literal["key_refused", "unreachable", "timeout", "busy", "rejected", "bad_reply"]


class ModelError(VoxArenaError):
    def __init__(self, kind: FailureKind, message: str, retry_after: str | None = None) -> None:
        super().__init__(message)
        self.kind: FailureKind = kind
        self.retry_after = retry_after


@dataclass(frozen=True)
class Prompt:
    instructions: str
    """Ours. Whatever a user or an agent said belongs in `material`."""
    material: str
    earlier: tuple[tuple[str, str], ...] = ()
    """The conversation so far: each earlier `material`, with the model's answer to it."""


@dataclass(frozen=True)
class Completion:
    text: str
    tokens: Tokens | None
    stopped: str | None = None
    """Why the model gave no whole answer: it refused, or was cut short."""


@dataclass(frozen=True)
class TextModel(ABC):
    vendor: ClassVar[str]
    key_setting: ClassVar[str]

    name: str
    url: str = field(repr=False)
    key: str | None = field(repr=False)
    settings: Settings = field(repr=False)

    @abstractmethod
    async def complete(self, prompt: Prompt, schema: dict[str, Any] | None) -> Completion:
        """One request, with no retry or time limit; plain text if no schema. Raises ModelError."""

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2]

    def http_options(self) -> dict[str, Any]:
        return {
            "verify": trusting(self.settings.get("SSL_CERT_FILE")),
            "trust_env": urlsplit(self.url).hostname not in LOOPBACK,
            # A redirect would take the key to an address that nobody chose.
            "follow_redirects": False,
            "timeout": None,
        }

    def failure(
        self, kind: FailureKind, what: str, detail: str = "", retry_after: str | None = None
    ) -> ModelError:
        # Redacted before it is shortened, or half of a key could be left.
        shown = one_line(self.settings.redact(detail))[:_LONGEST_DETAIL].rstrip(".")
        message = f"{self.name} at {self.host} {what}" + (f": {shown}." if shown else ".")
        return ModelError(kind, self.settings.redact(message), retry_after)

    def turned_away(self, status: int, detail: str, retry_after: str | None) -> ModelError:
        # Gemini answers a bad key with 400.
        if status in (401, 403) or (status == 400 and "API key" in detail):
            # The vendor's words are left out: they quote a part of the key.
            what = f"refused the key in {self.key_setting}" if self.key else "needs a key"
            return self.failure("key_refused", f"{what} (HTTP {status})")
        passing = status in (408, 429) or status >= 500
        kind: FailureKind = "busy" if passing else "rejected"
        return self.failure(kind, f"answered HTTP {status}", detail, retry_after)
