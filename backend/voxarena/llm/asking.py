"""Asks a text model for an answer of a given shape, and waits out its rate limits."""

import asyncio
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from voxarena.core.events import Tokens
from voxarena.llm.base_model import Completion, ModelError, Prompt, TextModel

PAUSES_S = (1, 2, 4, 8)
"""Before each retry, unless the server names its own."""
MAX_WAIT_S = 90
"""Over all the retries of one request."""

Shape = TypeVar("Shape", bound=BaseModel)


class Asker:
    """Keeps the bill, which a reply that cannot be used is on too."""

    def __init__(self, model: TextModel, timeout_s: float) -> None:
        self.model = model
        self.bill: list[Tokens | None] = []
        """For each request that may have been charged. None where the usage is not known."""
        self._timeout_s = timeout_s

    async def ask(self, prompt: Prompt, shape: type[Shape]) -> Shape:
        """Raises ModelError."""
        completion = await self._patiently(prompt, shape.model_json_schema())
        self.bill.append(completion.tokens)
        if completion.stopped:
            raise self.model.failure("bad_reply", "gave no whole answer", completion.stopped)
        try:
            return shape.model_validate_json(completion.text)
        except ValidationError as error:
            fault = error.errors()[0]
            detail = f"{'.'.join(map(str, fault['loc']))} {fault['msg']}"
            raise self.model.failure("bad_reply", "did not answer as asked", detail) from None

    async def ask_in_words(self, prompt: Prompt) -> Completion:
        """Needs nothing of the model but plain text. Raises ModelError."""
        completion = await self._patiently(prompt, None)
        self.bill.append(completion.tokens)
        return completion

    async def _patiently(self, prompt: Prompt, schema: dict[str, Any] | None) -> Completion:
        waited_s = 0.0
        for usual_s in PAUSES_S:
            try:
                return await self._once(prompt, schema)
            except ModelError as error:
                asked_s = seconds_in(error.retry_after)
                pause_s = usual_s if asked_s is None else asked_s
                waited_s += pause_s
                if error.kind != "busy" or waited_s > MAX_WAIT_S:
                    raise
            await asyncio.sleep(pause_s)
        return await self._once(prompt, schema)

    async def _once(self, prompt: Prompt, schema: dict[str, Any] | None) -> Completion:
        try:
            async with asyncio.timeout(self._timeout_s):
                return await self.model.complete(prompt, schema)
        except asyncio.CancelledError:
            self.bill.append(None)
            raise
        except TimeoutError:
            self.bill.append(None)
            what = f"did not answer within {self._timeout_s:g} s"
            raise self.model.failure("timeout", what) from None


def seconds_in(retry_after: str | None) -> float | None:
    """A Retry-After header is a number of seconds, or a date."""
    if retry_after is None:
        return None
    try:
        if retry_after.replace(".", "", 1).isdecimal():
            return float(retry_after)
        return max(0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None
