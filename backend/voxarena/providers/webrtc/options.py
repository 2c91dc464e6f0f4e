import re

from pydantic import Field, field_validator

from voxarena.providers.bot.options import AddressedOptions
from voxarena.providers.bot.secrets import REFERENCE

_ICE_URL = re.compile(r"stun:[\w.-]+(:\d{1,5})?|turns?:[\w.-]+(:\d{1,5})?(\?transport=(udp|tcp))?")


class WebRtcOptions(AddressedOptions):
    schemes = ("http", "https")

    url: str = Field(title="Offer URL", max_length=8192)
    """Where the offer is posted. With no path, /api/offer. Write a token as ${BOT_TOKEN}."""
    ice_servers: list[str] = Field(
        default=[], title="ICE servers", max_length=2, examples=[["stun:stun.example.com:3478"]]
    )
    """A STUN server, a TURN server, or one of each. None is contacted unless it is named here."""
    turn_username: str | None = Field(default=None, title="TURN user name", max_length=512)
    turn_credential: str | None = Field(default=None, title="TURN credential")
    """The name of the setting that holds it, as ${TURN_TOKEN}. Not taken from the panel."""
    loopback_only: bool = Field(default=False, title="Loopback only")
    """Send and take audio on 127.0.0.1 alone. The bot must offer that address too."""

    @field_validator("ice_servers")
    @classmethod
    def _check_servers(cls, typed: list[str]) -> list[str]:
        urls = [url.strip().lower() for url in typed]
        if not all(map(_ICE_URL.fullmatch, urls)):
            raise ValueError("each is stun:HOST[:PORT] or turn[s]:HOST[:PORT][?transport=udp|tcp]")
        if len({url[:4] for url in urls}) < len(urls):
            raise ValueError("only one STUN server and one TURN server can be used")
        return urls

    @field_validator("turn_credential")
    @classmethod
    def _check_credential(cls, text: str | None) -> str | None:
        if text and not REFERENCE.fullmatch(text.strip()):
            raise ValueError("it is secret, so name the setting that holds it, as ${TURN_TOKEN}")
        return text.strip() if text else None
