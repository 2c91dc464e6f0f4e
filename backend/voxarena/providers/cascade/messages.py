"""A call's history as chat messages."""

import json
from collections.abc import Iterator
from typing import Any

from voxarena.providers.cascade.base_brain import CallerSaid, History

_ABANDONED = {"error": "The caller spoke again before the result came."}


def messages_of(history: History) -> Iterator[Any]:
    for said in history:
        if isinstance(said, CallerSaid):
            yield {"role": "user", "content": said.text}
            continue
        message: dict[str, Any] = {"role": "assistant", "content": said.text}
        if said.calls:
            message["tool_calls"] = [
                {
                    "id": call.call_id,
                    "type": "function",
                    "function": {"name": call.name, "arguments": json.dumps(call.args)},
                }
                for call in said.calls
            ]
        yield message
        for call in said.calls:
            result = json.dumps(said.results.get(call.call_id, _ABANDONED))
            yield {"role": "tool", "tool_call_id": call.call_id, "content": result}
