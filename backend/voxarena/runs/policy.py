"""What a request over HTTP may ask for. The command line, whose user owns the keys, is not held
to it."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, cast

from voxarena.catalog.folders import SUFFIXES
from voxarena.core.agent import Agent
from voxarena.core.errors import UsageError
from voxarena.core.registry import PROVIDERS
from voxarena.providers.bot.options import WithSecrets
from voxarena.providers.bot.secrets import holds_typed_secret, references
from voxarena.settings import Settings, masked

if TYPE_CHECKING:
    # It imports Pipecat, which the server must start without.
    from voxarena.providers.base_adapter import Adapter


def check_requested_agent(agent: Agent, settings: Settings) -> None:
    """Refuse an agent whose options would send a key to an address that is not trusted.

    Call it when an agent is saved, launched or rerun, and again with the settings that the call
    will use. It holds for an agent's file too, since a request may have written that.
    """
    provider = PROVIDERS.load(agent.provider)
    info = provider.info
    cast("type[Adapter]", provider).check_request(agent.options, settings)
    keys = [
        key
        for key in (info.key_setting, *info.optional_key_settings)
        if key and settings.lookup(key)[1] != "default"
    ]
    if issubclass(provider.options_model, WithSecrets):
        if holds_typed_secret(agent.options):
            raise UsageError(
                f"Agent {agent.name}: a header's value or a token is a secret, and is not stored. "
                "Write ${BOT_TOKEN} in its place, and set BOT_TOKEN in the settings."
            )
        keys += references(agent.options)
    if not keys:
        return
    trusted = {url.rstrip("/") for url in (settings.get("TRUSTED_AGENT_URLS") or "").split(",")}
    for option, value in agent.options.items():
        forms = {str(value).rstrip("/"), str(value).partition("?")[0].rstrip("/")}
        if "://" in json.dumps(value) and not forms & trusted:
            raise UsageError(
                f"Agent {agent.name}: {keys[0]} would be sent to {masked(option, str(value))}. "
                "The panel sends a key only to an address that was allowed on the command line: "
                "voxarena config set TRUSTED_AGENT_URLS URL[,URL...]"
            )


def check_requested_name(name: str, noun: str) -> str:
    """Refuse a template's or an agent's name that the catalog would take for a path."""
    path = Path(name)
    if path.suffix.lower() in SUFFIXES or path.name != name or not name.isprintable():
        raise UsageError(f"Give the {noun}'s name, and not a path.")
    return name
