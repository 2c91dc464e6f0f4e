"""The values in a tool's JSON, and what their keys say about them."""

import re
from collections.abc import Iterator
from decimal import Decimal

from pydantic import JsonValue

from voxarena.language.tokens import word_set

_KEY_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
MONEY_KEYS = word_set(
    "price prices cost costs amount total subtotal balance balances fee fees charge charges "
    "due tax tip deposit usd eur gbp dollars cents"
)
MEASURE_KEYS = word_set(
    "size count quantity qty guests people seats minutes hours days months gb mb mbps "
    "temperature brightness percent id number"
)


def key_words(key: str) -> frozenset[str]:
    return frozenset(word.lower() for word in _KEY_WORD.findall(key))


def walk(value: JsonValue) -> Iterator[tuple[str, JsonValue]]:
    """Every value, containers too, with its nearest key. No depth can overflow the stack."""
    pending: list[tuple[str, JsonValue]] = [("", value)]
    while pending:
        key, value = pending.pop()
        yield key, value
        if isinstance(value, dict):
            pending.extend(reversed(value.items()))
        elif isinstance(value, list):
            pending.extend((key, item) for item in reversed(value))


def as_text(value: JsonValue) -> str:
    """A string or a number as text; anything else is empty."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{Decimal(str(round(value, 8))):f}"
    return value if isinstance(value, str) else ""
