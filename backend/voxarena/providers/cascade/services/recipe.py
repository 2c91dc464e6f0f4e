"""Turns a stage of an agent file into a constructor's call, and finds its faults beforehand."""

import dataclasses
import inspect
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel, JsonValue, ValidationError

from voxarena.core.errors import UsageError
from voxarena.providers.cascade.services.catalog import find_service
from voxarena.providers.cascade.services.choice import ServiceChoice
from voxarena.settings import Settings

SESSION = "aiohttp_session"
_OURS = {"self", "settings", "params", "model", "sample_rate", SESSION}
_OWN_CREDENTIALS = ("pipecat.services.aws.", "pipecat.services.google.vertex.")


def is_address(argument: str) -> bool:
    return argument.endswith(("url", "endpoint", "server"))


class Recipe:
    """Raises `UsageError`."""

    def __init__(self, choice: ServiceChoice, settings: Settings, **fixed: JsonValue) -> None:
        self.service = find_service(choice.service)
        self.settings = settings
        self.kind = self.service.load()
        self._own = inspect.signature(self.kind.__init__).parameters
        inherited = {
            name
            for base in self.kind.__mro__
            for name, each in inspect.signature(base.__init__).parameters.items()
            if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
        }
        self._refuse_unknown("argument", [*choice.arguments, *choice.keys], inherited - _OURS)
        self._arguments = self._proxy() | choice.arguments | self._keys(choice)
        self._values = self._typed(choice.settings | fixed)
        for name, each in self._own.items():
            needed = each.default is each.empty and name in inherited - _OURS
            if needed and name not in self._arguments:
                raise UsageError(f"{self.service.name} needs {name} among its arguments.")

    @property
    def needs_session(self) -> bool:
        return SESSION in self._own

    def build(self, **more: Any) -> Any:
        return self.kind(settings=self.kind.Settings(**self._values), **self._arguments, **more)

    def _proxy(self) -> dict[str, Any]:
        over_http = self.service.vendor == "openai" and "Realtime" not in self.service.name
        url = self.settings.get("OPENAI_BASE_URL") if over_http else None
        return {"base_url": url} if url else {}

    def _keys(self, choice: ServiceChoice) -> dict[str, Any]:
        if choice.keys:
            return {name: self.settings.require(key) for name, key in choice.keys.items()}
        takes_key = "api_key" in self._own or self.service.vendor == "openai"
        if not takes_key or self.service.module.startswith(_OWN_CREDENTIALS):
            return {}
        if any(map(is_address, choice.arguments)):
            # Given none at all, an SDK would send this other server the environment's key.
            return {"api_key": "none"}
        return {"api_key": self.settings.require(self.service.key_setting)}

    def _typed(self, values: dict[str, JsonValue]) -> dict[str, Any]:
        hints = {field.name: field.type for field in dataclasses.fields(self.kind.Settings)}
        self._refuse_unknown("setting", values, hints)
        typed: dict[str, Any] = dict(values)
        for name, value in values.items():
            for hint in get_args(hints[name]) if isinstance(value, dict) else ():
                if isinstance(hint, type) and issubclass(hint, BaseModel):
                    try:
                        typed[name] = hint.model_validate(value)
                    except ValidationError as error:
                        cause = error.errors()[0]["msg"]
                        raise UsageError(f"{self.service.name}: {name}: {cause}") from None
        return typed

    def _refuse_unknown(self, noun: str, given: Collection[str], known: Collection[str]) -> None:
        for name in given:
            if name not in known:
                near = get_close_matches(name, known, n=1)
                hint = f"Did you mean {near[0]}?" if near else f"It has {', '.join(sorted(known))}."
                raise UsageError(f"{self.service.name} has no {noun} {name!r}. {hint}")
