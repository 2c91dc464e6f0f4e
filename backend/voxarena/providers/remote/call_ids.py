import json
from itertools import count

from pydantic import JsonValue

from voxarena.core.events import Notice


def repeat_notice(wire_id: str | None, name: str | None) -> Notice:
    return Notice(message=f"The agent sent its call {wire_id} to {name} again. It ran only once.")


class CallIds:
    """Tells a tool call that was delivered twice from a new one under an old id."""

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._wire_ids: dict[str, str] = {}

    def admit(self, wire_id: str | None, name: str, args: JsonValue) -> str | None:
        """An id that no other call has, or None for a repeat."""
        fingerprint = json.dumps([wire_id, name, args], sort_keys=True)
        if wire_id and fingerprint in self._seen:
            return None
        self._seen.add(fingerprint)
        call_id = stem = wire_id or "call"
        numbers = count(max(2, len(self._wire_ids)))
        while call_id in self._wire_ids:
            call_id = f"{stem}#{next(numbers)}"
        self._wire_ids[call_id] = wire_id or call_id
        return call_id

    def on_the_wire(self, call_id: str) -> str:
        return self._wire_ids[call_id]
