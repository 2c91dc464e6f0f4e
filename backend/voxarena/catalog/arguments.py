"""Reads a tool's arguments as its schema means them, whatever their case and number form."""

import math
from contextlib import suppress

from pydantic import JsonValue

from voxarena.language.matching import same_value


def as_number(value: JsonValue) -> int | float | None:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    with suppress(ValueError, OverflowError):
        if math.isfinite(number := float(value)):
            if isinstance(value, int):
                return value
            return int(number) if number.is_integer() else number
        return None
    return None


def as_declared(value: JsonValue, schema: JsonValue) -> JsonValue:
    """An enum's own spelling, a number for a number, text for text. Else the value as it is."""
    if not isinstance(schema, dict):
        return value
    if isinstance(choices := schema.get("enum"), list):
        if value in choices:
            return value
        return next((choice for choice in choices if same_value(choice, value)), value)
    if isinstance(value, list):
        return [as_declared(item, schema.get("items")) for item in value]
    if isinstance(value, dict):
        inner = schema.get("properties")
        if not isinstance(inner, dict):
            return value
        return {key: as_declared(item, inner.get(key)) for key, item in value.items()}
    declared = schema.get("type")
    types = declared if isinstance(declared, list) else [declared]
    if "string" in types:
        return str(value) if type(value) in (int, float) and len(types) == 1 else value
    if "integer" in types or "number" in types:
        return value if (number := as_number(value)) is None else number
    if "boolean" in types and isinstance(value, str):
        return {"true": True, "false": False}.get(value.casefold(), value)
    return value
