"""A provider's options as text on a command line, and back."""

import json
from contextlib import suppress
from typing import Any

from pydantic import JsonValue, TypeAdapter, ValidationError

from voxarena.core.errors import UsageError
from voxarena.core.registry import PROVIDERS


def read_options(provider: str, typed: dict[str, str]) -> dict[str, JsonValue]:
    fields = PROVIDERS.load(provider).options_model.model_fields
    if unknown := typed.keys() - fields.keys():
        names = ", ".join(sorted(unknown))
        raise UsageError(f"{provider} has no option {names}. It has: {', '.join(fields)}.")
    return {name: _read(text, fields[name].annotation) for name, text in typed.items()}


def option_text(value: JsonValue) -> str:
    """Text that `read_options` turns back into this value."""
    if isinstance(value, str) and value and value == value.strip() and _read(value) == value:
        return value
    return json.dumps(value, ensure_ascii=False)


def _read(text: str, kind: Any = JsonValue) -> JsonValue:
    """JSON, where that gives the option's type. Else the text, for the options model to judge."""
    with suppress(ValidationError):
        TypeAdapter(kind).validate_json(text)
        value: JsonValue = json.loads(text)
        return value
    return text
