"""Where an agent listens, and how to reach it. No error here repeats a key or a whole URL."""

import ssl
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self
from urllib.parse import SplitResult, urlsplit

import certifi

from voxarena.core.errors import UsageError
from voxarena.core.limits import MAX_MESSAGE_BYTES
from voxarena.settings import Settings

_LOOPBACK = {"127.0.0.1", "::1", "localhost"}
_CLOSE_S = 1


@dataclass(frozen=True)
class Endpoint:
    url: SplitResult = field(repr=False)
    key: str = field(repr=False)
    tls: ssl.SSLContext | None

    @classmethod
    def read(
        cls,
        settings: Settings,
        *,
        key_setting: str,
        url_setting: str,
        default_url: str,
        schemes: tuple[str, ...],
    ) -> Self:
        key = _checked_key(key_setting, settings.require(key_setting))
        url = _checked_url(url_setting, settings.get(url_setting) or default_url, schemes)
        tls = None if url.scheme == "ws" else _trusting(settings.get("SSL_CERT_FILE"))
        return cls(url, key, tls)

    @property
    def host(self) -> str:
        return self.url.netloc

    @property
    def socket_options(self) -> dict[str, Any]:
        """Arguments for `websockets.connect`."""
        options: dict[str, Any] = {
            "ssl": self.tls,
            "max_size": MAX_MESSAGE_BYTES,
            # Deflating audio saves little, and spends time on the loop that times the call.
            "compression": None,
            # The call bounds the wait, by its own setting.
            "open_timeout": None,
            "close_timeout": _CLOSE_S,
        }
        if self.url.hostname in _LOOPBACK:
            options["proxy"] = None
        return options


def _checked_key(setting: str, key: str) -> str:
    if not _is_one_ascii_word(key):
        raise UsageError(
            f"{setting} holds a space, a line break or a character outside ASCII, "
            "which no key does. Copy the key again."
        )
    if key[0] in "'\"" or key[-1] in "'\"":
        raise UsageError(f"{setting} has quotation marks around it. Set it without them.")
    return key


def _checked_url(setting: str, text: str, schemes: tuple[str, ...]) -> SplitResult:
    try:
        url = urlsplit(text)
        # Each raises a ValueError for what no socket could be opened to.
        port, host = url.port, (url.hostname or "").encode("idna")
    except ValueError:
        raise UsageError(f"{setting} is not a URL: its host or port is malformed.") from None
    if url.scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise UsageError(f"{setting} must start with {starts}.")
    if not host or port == 0 or url.fragment or not _is_one_ascii_word(text):
        raise UsageError(f"{setting} must have a host, and no space, # or character outside ASCII.")
    if url.username is not None:
        raise UsageError(f"{setting} must not hold a user name or password.")
    return url


def _is_one_ascii_word(text: str) -> bool:
    return text.isascii() and text.isprintable() and " " not in text


@cache
def _trusting(certificates: str | None) -> ssl.SSLContext:
    if certificates is None:
        # The system's store holds a company's own authority; certifi serves a Python with none.
        context = ssl.create_default_context()
        if not context.cert_store_stats()["x509_ca"]:
            context.load_verify_locations(certifi.where())
        return context
    try:
        return ssl.create_default_context(cafile=Path(certificates).expanduser())
    except OSError as error:
        cause = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise UsageError(f"SSL_CERT_FILE names {certificates}: {cause}.") from None
