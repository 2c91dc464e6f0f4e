"""Makes a vendor's text model from the settings. Nothing is sent, and no SDK is imported."""

from urllib.parse import urlsplit

from voxarena.core.errors import UsageError
from voxarena.core.tls import trusting
from voxarena.llm.base_model import TextModel
from voxarena.llm.gemini import GeminiModel
from voxarena.llm.openai import OpenAIModel
from voxarena.settings import Settings

VENDORS: dict[str, type[TextModel]] = {"gemini": GeminiModel, "openai": OpenAIModel}
DEFAULT_MODELS = {"gemini": "gemini-3.8-flash", "openai": "gpt-5.4-mini"}

_OPENAI_HOST = "api.openai.com"
_GEMINI_URL = "https://generativelanguage.googleapis.com"


def text_model(vendor: str, name: str | None, settings: Settings) -> TextModel:
    """Raises UsageError for a missing key. A server at OPENAI_BASE_URL may do without one."""
    kind = VENDORS[vendor]
    if vendor == "openai":
        url = settings.get("OPENAI_BASE_URL") or f"https://{_OPENAI_HOST}/v1"
    else:
        url = settings.get("GEMINI_BASE_URL") or _GEMINI_URL
        url = "http" + url[2:] if url.lower().startswith("ws") else url
    keyless = vendor == "openai" and urlsplit(url).hostname != _OPENAI_HOST
    key = settings.get(kind.key_setting) if keyless else settings.require(kind.key_setting)
    if urlsplit(url).query:
        raise UsageError(f"{vendor.upper()}_BASE_URL must have no query: a path is added to it.")
    trusting(settings.get("SSL_CERT_FILE"))
    return kind(name or DEFAULT_MODELS[vendor], url.rstrip("/"), key, settings)


def why_not_unasked(vendor: str, settings: Settings) -> str | None:
    """Why this vendor's key should reach its text model only if the user says so."""
    if vendor == "openai":
        socket = urlsplit(settings.require("OPENAI_REALTIME_URL"))
        if socket.hostname != _OPENAI_HOST and not settings.get("OPENAI_BASE_URL"):
            return (
                f"OPENAI_REALTIME_URL points away from OpenAI and OPENAI_BASE_URL is not set, so "
                f"OPENAI_API_KEY may not be meant for {_OPENAI_HOST}"
            )
    elif (settings.get("GEMINI_BASE_URL") or "").lower().startswith("ws"):
        return "GEMINI_BASE_URL names a socket, which may serve only calls"
    return None
