"""`--url` and `--header`. No message here quotes them, since they may hold a secret."""

from pydantic import JsonValue

from voxarena.core.agent import Agent
from voxarena.core.errors import UsageError
from voxarena.core.registry import PROVIDERS


def with_address(agent: Agent, url: str | None, headers: list[str]) -> Agent:
    fields = PROVIDERS.load(agent.provider).options_model.model_fields
    options = dict(agent.options)
    for flag, option, given in (("--url", "url", url), ("--header", "headers", headers)):
        if given and option not in fields:
            raise UsageError(f"{flag} is for deployed bots, and {agent.provider} takes none.")
    if url:
        options["url"] = url
    elif "url" in fields and fields["url"].is_required() and "url" not in options:
        raise UsageError(f"{agent.provider} needs --url: where the bot listens.")
    if headers:
        earlier = options.get("headers")
        pairs = [*(earlier.items() if isinstance(earlier, dict) else []), *map(_split, headers)]
        options["headers"] = dict({name.lower(): (name, text) for name, text in pairs}.values())
    return agent.model_copy(update={"options": options})


def _split(header: str) -> tuple[str, JsonValue]:
    name, _, value = (part.strip() for part in header.partition(":"))
    if not name or not value:
        raise UsageError("--header takes 'NAME: VALUE', and one of the two is missing.")
    return name, value
