"""Where an agent listens, and how to reach it."""

import ssl
from dataclasses import dataclass, field, replace
from typing import Any, Self
from urllib.parse import SplitResult, urlsplit

from voxarena.core.errors import UsageError
from voxarena.core.limits import MAX_MESSAGE_BYTES
from voxarena.core.tls import LOOPBACK, trusting
from voxarena.settings import Settings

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
        key = settings.require(key_setting)
        return cls.at(settings.get(url_setting) or default_url, url_setting, key, settings, schemes)

    @classmethod
    def at(
        cls,
        address: str,
        named: str,
        key: str,
        settings: Settings,
        schemes: tuple[str, ...] = ("wss", "ws"),
    ) -> Self:
        """`named` is the setting or option that gave the address."""
        url = _checked_url(named, address, schemes)
        tls = None if url.scheme == "ws" else trusting(settings.get("SSL_CERT_FILE"))
        return cls(url, key, tls)

    def with_path(self, path: str) -> Self:
        return replace(self, url=self.url._replace(path=path))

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
        if self.url.hostname in LOOPBACK:
            options["proxy"] = None
        return options


def _checked_url(setting: str, text: str, schemes: tuple[str, ...]) -> SplitResult:
    try:
        url = urlsplit(text)
        usable = url.port != 0 and text.isprintable() and " " not in text
    except ValueError:
        usable = False
    if not usable:
        raise UsageError(f"{setting} is not a well-formed URL.")
    if url.scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise UsageError(f"{setting} must start with {starts} for a call.")
    if url.username is not None or url.fragment or not text.isascii():
        raise UsageError(f"{setting} must hold no user name, # or character outside ASCII.")
    if not url.hostname:
        raise UsageError(f"{setting} names no host.")
    try:
        url.hostname.encode("idna")
    except UnicodeError:
        raise UsageError(f"{setting} has a malformed host name.") from None
    return url
