"""Tries a provider's key by opening a session as a call would, and hanging up without a word."""

import asyncio
import contextlib
from typing import cast

from voxarena.core.agent import Agent, Brief
from voxarena.core.errors import CallError
from voxarena.core.registry import PROVIDERS
from voxarena.core.waits import Waits
from voxarena.providers.base_adapter import Adapter
from voxarena.runs.plan import resolve_agent
from voxarena.settings import Settings

_HANG_UP_S = 2


def shake_hands(provider: str, settings: Settings) -> str:
    """Blocks, and gives the model that answered. Raises UsageError or CallError."""
    adapter = cast(type[Adapter], PROVIDERS.load(provider))
    if answered := adapter.try_key(settings):
        return answered
    agent = resolve_agent(Agent(name=provider, provider=provider), settings)
    brief = Brief(model=agent.model or "", options=agent.options, system_prompt="Say nothing.")
    adapter.prepare(brief, settings)

    async def connect() -> None:
        line, wait_s = adapter(brief, settings), Waits().connect_s
        try:
            async with asyncio.timeout(wait_s):
                await line.connect()
        except TimeoutError:
            raise CallError("not_ready", f"There was no answer within {wait_s:g} s.") from None
        finally:
            with contextlib.suppress(TimeoutError, CallError, OSError):
                async with asyncio.timeout(_HANG_UP_S):
                    await line.disconnect()

    asyncio.run(connect())
    return brief.model
