"""A bot's URL and headers with their secrets filled in, for the moment of connecting."""

from dataclasses import dataclass, field, replace
from typing import Self
from urllib.parse import urlsplit

from voxarena.core.agent import ToolAccess
from voxarena.core.errors import UsageError
from voxarena.core.tls import trusting
from voxarena.providers.bot.options import AddressedOptions
from voxarena.providers.bot.secrets import filled, with_given
from voxarena.providers.remote.endpoint import Endpoint
from voxarena.providers.remote.faults import Faults
from voxarena.settings import Settings


@dataclass(frozen=True)
class Address:
    url: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    endpoint: Endpoint
    faults: Faults = field(repr=False)

    def telling_of(self, tools: ToolAccess | None) -> Self:
        """With the headers that tell the bot where its mocks are, if they are served."""
        return replace(self, headers=self.headers | tools.headers) if tools else self

    @classmethod
    def read(cls, options: AddressedOptions, settings: Settings) -> Self:
        """Raises `UsageError` for a secret that is not set, so call it in `prepare` too."""
        url = filled(options.url, settings, in_url=True)
        headers = {name: filled(value, settings) for name, value in options.headers.items()}
        for name, value in headers.items():
            if not (value.isascii() and value.isprintable()):
                raise UsageError(f"The secret in the header {name} must be one line of ASCII.")
        parts = urlsplit(url)
        tls = trusting(settings.get("SSL_CERT_FILE")) if parts.scheme in ("wss", "https") else None
        host = parts.netloc.rpartition("@")[2]
        faults = Faults("The bot", host, "its URL or headers", with_given(settings))
        return cls(url, headers, Endpoint(parts, "", tls), faults)
