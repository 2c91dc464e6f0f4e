"""The Twilio account, and where Twilio can reach us. Only settings decide these, never a spec."""

from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlsplit

from voxarena.core.errors import UsageError
from voxarena.core.tls import LOOPBACK
from voxarena.settings import Settings


@dataclass(frozen=True)
class Account:
    sid: str
    token: str = field(repr=False)
    api_url: str
    certificates: str | None

    @classmethod
    def read(cls, settings: Settings) -> Self:
        return cls(
            sid=settings.require("TWILIO_ACCOUNT_SID"),
            token=settings.require("TWILIO_AUTH_TOKEN"),
            api_url=_base_url("TWILIO_API_URL", settings),
            certificates=settings.get("SSL_CERT_FILE"),
        )


@dataclass(frozen=True)
class Address:
    """Has a public URL, or else the token for a tunnel."""

    host: str = "127.0.0.1"
    port: int = 0
    public_url: str | None = None
    ngrok_token: str | None = field(default=None, repr=False)
    ngrok_domain: str | None = None

    @classmethod
    def read(cls, settings: Settings) -> Self:
        if settings.get("PHONE_PUBLIC_URL"):
            return cls(
                host=settings.require("PHONE_HOST"),
                port=int(settings.require("PHONE_PORT")),
                public_url=_base_url("PHONE_PUBLIC_URL", settings),
            )
        if token := settings.get("NGROK_AUTH_TOKEN"):
            return cls(ngrok_token=token, ngrok_domain=settings.get("NGROK_DOMAIN"))
        raise UsageError(
            "Twilio must be able to reach this machine. Set NGROK_AUTH_TOKEN for a tunnel, or "
            "PHONE_PUBLIC_URL to an https:// address that leads to PHONE_PORT."
        )

    @property
    def is_known_beforehand(self) -> bool:
        return bool(self.public_url or self.ngrok_domain)


def _base_url(key: str, settings: Settings) -> str:
    text = settings.require(key)
    url = urlsplit(text)
    if url.scheme != "https" and url.hostname not in LOOPBACK:
        raise UsageError(f"{key} must start with https://.")
    if url.username is not None or "?" in text or "#" in text or not text.isascii():
        raise UsageError(f"{key} must hold no user name, ?, # or character outside ASCII.")
    return url.geturl().rstrip("/")
