"""A document as the JSON that an editor holds."""

from pydantic import JsonValue

from voxarena.catalog.composer import Place
from voxarena.catalog.document import Node

_TEXT_KEYS = {
    *("id", "name", "description", "text", "audio", "category", "intent", "tool", "script"),
    *("response_contains", "response_contains_any", "response_excludes", "response_matches"),
    *("system_prompt", "first_message", "error", "model", "voice", "prompt", "after"),
}
# Beneath these the keys are the user's own, whatever they are called.
_FREE_KEYS = {
    *("args", "state", "parameters", "result", "set", "add", "subtract", "append"),
    *("when", "when_above", "when_below", "expect_state"),
}
_LARGEST_IN_JAVASCRIPT = 2**53


def plain(node: Node, place: Place = ()) -> JsonValue:
    """Where text belongs, `7.50` stays "7.50". So does a number that JavaScript would round."""
    value = node.value
    if isinstance(value, dict):
        return {key: plain(each, (*place, key)) for key, each in value.items()}
    if isinstance(value, list):
        return [plain(each, (*place, index)) for index, each in enumerate(value)]
    if isinstance(value, int) and abs(value) > _LARGEST_IN_JAVASCRIPT:
        return str(value)
    keys = [step for step in place if isinstance(step, str)]
    if node.typed and keys and keys[-1] in _TEXT_KEYS and _FREE_KEYS.isdisjoint(keys):
        return node.typed
    return value


def fingerprint(value: JsonValue) -> object:
    """Equal for values that JSON calls equal: 1 is 1.0 but not true, and keys have no order."""
    if isinstance(value, dict):
        return frozenset((key, fingerprint(each)) for key, each in value.items())
    if isinstance(value, list):
        return tuple(map(fingerprint, value))
    return str(value).encode() if isinstance(value, bool) else value


def same(left: JsonValue, right: JsonValue) -> bool:
    return left == right and fingerprint(left) == fingerprint(right)
