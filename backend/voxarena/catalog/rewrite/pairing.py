"""Which of a collection's entries became which, so that each keeps its comments and its form."""

from collections import defaultdict, deque
from dataclasses import dataclass

from pydantic import JsonValue

from voxarena.catalog.rewrite.plain import fingerprint, same
from voxarena.catalog.rewrite.spans import Entry

_MOST_COMPARISONS = 250_000
_NAME_KEYS = ("id", "name")


@dataclass(frozen=True)
class Slot:
    """An entry to be written."""

    key: str | None
    value: JsonValue
    origin: int | None
    """The entry that it was. None for a new one."""


def pair_items(entries: list[Entry], wanted: list[JsonValue]) -> list[Slot]:
    old = [entry.value.data for entry in entries]
    origins = {at: at for at, pair in enumerate(zip(old, wanted, strict=False)) if same(*pair)}
    unclaimed: defaultdict[object, deque[int]] = defaultdict(deque)
    for was, value in enumerate(old):
        if was not in origins:
            unclaimed[fingerprint(value)].append(was)
    for at, value in enumerate(wanted):
        if at not in origins and (equals := unclaimed[fingerprint(value)]):
            origins[at] = equals.popleft()
    left = {was for equals in unclaimed.values() for was in equals}
    edited = [at for at in range(len(wanted)) if at not in origins]
    few = len(left) * len(edited) <= _MOST_COMPARISONS
    candidates = [
        (-likeness, abs(at - was), at, was)
        for at in edited
        for was in (left if few else left & {at})
        if (likeness := _likeness(old[was], wanted[at])) or at == was
    ]
    for *_, at, was in sorted(candidates):
        if at not in origins and was in left:
            origins[at] = was
            left.remove(was)
    return [Slot(None, value, origins.get(at)) for at, value in enumerate(wanted)]


def _likeness(old: JsonValue, new: JsonValue) -> int:
    if not isinstance(old, dict) or not isinstance(new, dict):
        return 0
    shared = [key for key in old if key in new and old[key] == new[key]]
    return sum(100 if key in _NAME_KEYS else 1 for key in shared)


def pair_keys(
    entries: list[Entry], wanted: dict[str, JsonValue], merged: dict[str, JsonValue] | None
) -> list[Slot]:
    """In the file's order. `merged` is what its `<<` brings, or None if that cannot stay."""
    had = {entry.key for entry in entries if not entry.merges}
    inherited = {key for key, value in (merged or {}).items() if same(value, wanted[key])}
    keys = list(wanted)
    added = {key for key in keys if key not in had and key not in inherited}
    slots = []
    for was, entry in enumerate(entries):
        if entry.merges:
            slots += [] if merged is None else [Slot(entry.key, entry.value.data, was)]
        elif entry.key is not None and entry.key in wanted:
            slots.append(Slot(entry.key, wanted[entry.key], was))
        elif was < len(keys) and (key := keys[was]) in added and _is_renamed(entry, wanted[key]):
            added.remove(key)
            slots.append(Slot(key, wanted[key], was))
    for at, key in enumerate(keys):
        if key in added:
            written = [slot.key for slot in slots]
            before = keys[at - 1] if at else None
            after = written.index(before) + 1 if before in written else len(slots) * bool(at)
            slots.insert(after, Slot(key, wanted[key], None))
    return slots


def _is_renamed(entry: Entry, value: JsonValue) -> bool:
    return same(entry.value.data, value) or _likeness(entry.value.data, value) > 0
