"""Providers and checks, found by entry point and imported on first use."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from voxarena.core.errors import UsageError

if TYPE_CHECKING:
    from voxarena.core.check import Check
    from voxarena.core.provider import Provider

T = TypeVar("T")


@dataclass
class Registry(Generic[T]):
    noun: str
    group: str

    @cached_property
    def entries(self) -> dict[str, EntryPoint]:
        return {entry.name: entry for entry in entry_points(group=self.group)}

    def names(self) -> list[str]:
        return sorted(self.entries)

    def load(self, name: str) -> type[T]:
        if name not in self.entries:
            nearest = get_close_matches(name, self.entries, n=1)
            hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
            raise UsageError(
                f"Unknown {self.noun} {name!r}.{hint} Installed: {', '.join(self.names())}."
            )
        try:
            return cast(type[T], self.entries[name].load())
        except ImportError as error:
            raise UsageError(f"The {self.noun} {name!r} cannot be loaded: {error}") from error


PROVIDERS: "Registry[Provider]" = Registry("provider", "voxarena.providers")
CHECKS: "Registry[Check]" = Registry("check", "voxarena.checks")
