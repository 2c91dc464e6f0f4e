"""The values that a mock can read and change during one tool call."""

import json
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal

from pydantic import JsonValue

from voxarena.catalog.arguments import as_number
from voxarena.core.template import Case, Outcome
from voxarena.core.value_path import PLACEHOLDER, ValuePath
from voxarena.language.matching import same_value


class Refusal(Exception):
    """The tool cannot do what was asked. The agent is told why, and the call goes on."""


class NotFound(Refusal):
    def __init__(self, key: JsonValue) -> None:
        super().__init__(f"Nothing was found for {_as_text(key)}.")


@dataclass(frozen=True)
class MockScope:
    args: dict[str, JsonValue]
    state: dict[str, JsonValue]

    def fits(self, case: Case) -> bool:
        try:
            return all(
                _holds(kind, self._subject(subject), self.fill(wanted))
                for kind, conditions in case.conditions.items()
                for subject, wanted in conditions.items()
            )
        except NotFound:
            return False

    def fill(self, value: JsonValue) -> JsonValue:
        """Replace placeholders, once: what an agent passed in is never read as one."""
        if isinstance(value, dict):
            return {key: self.fill(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.fill(item) for item in value]
        if not isinstance(value, str):
            return value
        if whole := PLACEHOLDER.fullmatch(value):
            return deepcopy(self._read(ValuePath.parse(whole[1])))
        return PLACEHOLDER.sub(lambda each: _as_text(self._read(ValuePath.parse(each[1]))), value)

    def apply(self, outcome: Outcome) -> None:
        for kind, changes in outcome.changes.items():
            for target, value in changes.items():
                self._change(kind, ValuePath.parse(target), self.fill(value))

    def _change(self, kind: str, path: ValuePath, value: JsonValue) -> None:
        holder = self._read(ValuePath(path.root, path.steps[:-1]))
        wanted = self._key(path.steps[-1])
        if not isinstance(holder, dict):
            raise NotFound(wanted)
        key = _find_key(holder, wanted)
        if kind == "set":
            holder[_as_text(wanted) if key is None else key] = value
        elif key is None:
            raise NotFound(wanted)
        elif kind != "append":
            holder[key] = _sum(holder[key], value, -1 if kind == "subtract" else 1)
        elif isinstance(items := holder[key], list):
            items.append(value)
        else:
            raise Refusal(f"{key} is not a list.")

    def _subject(self, subject: str) -> JsonValue:
        if subject.startswith(("state.", "state[", "args.")):
            return self._read(ValuePath.parse(subject))
        return self.args.get(subject)

    def _key(self, step: str | ValuePath) -> JsonValue:
        return step if isinstance(step, str) else self._read(step)

    def _read(self, path: ValuePath) -> JsonValue:
        value: JsonValue = self.args if path.root == "args" else self.state
        for wanted in map(self._key, path.steps):
            if isinstance(value, list):
                value = {str(index): item for index, item in enumerate(value)}
            if isinstance(value, dict) and (key := _find_key(value, wanted)) is not None:
                value = value[key]
            elif path.root == "args":
                return None
            else:
                raise NotFound(wanted)
        return value


def _find_key(mapping: dict[str, JsonValue], wanted: JsonValue) -> str | None:
    if isinstance(wanted, str) and wanted in mapping:
        return wanted
    return next((key for key in mapping if same_value(key, wanted)), None)


def _holds(kind: str, actual: JsonValue, wanted: JsonValue) -> bool:
    if kind == "when":
        choices = [wanted, *wanted] if isinstance(wanted, list) else [wanted]
        return any(same_value(choice, actual) for choice in choices)
    number, bound = as_number(actual), as_number(wanted)
    if number is None or bound is None:
        return False
    return number > bound if kind == "when_above" else number < bound


def _sum(start: JsonValue, step: JsonValue, sign: int) -> JsonValue:
    first, second = as_number(start), as_number(step)
    if first is None or second is None:
        raise Refusal(f"{_as_text(start if first is None else step)} is not a number.")
    # In binary floats, a balance would be read aloud as 0.30000000000000004.
    total = as_number(str(Decimal(str(first)) + sign * Decimal(str(second))))
    if total is None:
        raise Refusal("The amount is too large.")
    return total


def _as_text(value: JsonValue) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
