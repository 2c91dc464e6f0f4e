"""A tool's result, as sentences."""

import re
from collections.abc import Iterator

from pydantic import JsonValue

from voxarena.providers.cascade.embedding.when import WEEKDAYS
from voxarena.providers.cascade.embedding.words import listed, spaced, word_set, words_of

_MONEY = word_set("price amount balance fee cost total charge due payment usd dollars")
_NOT_MONEY = word_set("count number id day days gb mb minutes items points percent")
_UNITS = {"gb": "gigabytes", "mb": "megabytes", "percent": "percent", "pct": "percent"}
_UNITS |= {"f": "degrees", "c": "degrees", "kwh": "kilowatt hours", "mbps": "megabits a second"}
_UNITS |= {unit: unit for unit in ("minutes", "hours", "days")}
_SENTENCES = word_set("message summary note details text answer reason")
_OUTCOMES = word_set("ok success")
_TITLES = ("name", "title", "merchant", "description", "label")
_MOST_ITEMS = 12


def describe(result: JsonValue, subject: str) -> str:
    if isinstance(result, dict) and result.get("error"):
        error = result["error"]
        cause = error.get("message", "") if isinstance(error, dict) else error
        return f"Sorry, that did not work. {_sentence(_plain('', cause))}".strip()
    if isinstance(result, dict) and isinstance(day := result.get("day"), str):
        rest = " ".join(_sentences(subject, result | {"day": None}, "$"))
        if rest.startswith(("It ", "The ", "There ")):
            lead = f"On {day.title()}" if day.lower() in WEEKDAYS else f"For {day}"
            return f"{lead}, {rest[0].lower()}{rest[1:]}"
    return " ".join(_sentences(subject, result, "$")) or "That is done."


def _sentences(key: str, value: JsonValue, sign: str) -> Iterator[str]:
    label = _label(key, value)
    match value:
        case None | "":
            return
        case dict():
            currency = str(value.get("currency", "")).upper()
            sign = {"": sign, "USD": "$", "EUR": "€", "GBP": "£"}.get(currency, "")
            # The verdict comes first, as it would from a person.
            for name, part in sorted(value.items(), key=lambda item: type(item[1]) is not bool):
                if name == "currency" and sign:
                    continue
                if isinstance(part, dict) and not any(
                    isinstance(v, dict | list) for v in part.values()
                ):
                    yield _sentence(f"{spaced(name)}: {_item(part, sign)}")
                else:
                    yield from _sentences(name, part, sign)
        case []:
            yield f"There are no {label}."
        case list() if any(isinstance(item, dict) for item in value):
            yield f"Here are the {label}." if label.endswith("s") else "Here is what I found."
            yield from (_sentence(_item(item, sign)) for item in value[:_MOST_ITEMS])
            if len(value) > _MOST_ITEMS:
                yield "There are more."
        case list():
            yield f"For {label}, I have {_plain(key, value, sign)}."
        case bool() if label in _OUTCOMES:
            yield "That is done." if value else "Sorry, that did not work."
        case bool():
            state = label.removeprefix("is ").removeprefix("has ")
            if re.fullmatch(
                r"\w+(?:ed|able|ible)|open|on|active|valid|online|frozen|in \w+", state
            ):
                yield f"Yes, it is {state}." if value else f"No, it is not {state}."
            elif state.endswith(("ed", "able", "active")):
                thing, _, state = state.rpartition(" ")
                yield f"The {thing} is {'' if value else 'not '}{state}."
            else:
                yield f"There is {'currently' if value else 'no'} {state}."
        case str() if label == "status" and re.fullmatch(r"[a-z]+ed", value):
            yield f"It is {value}."
        case str() if label in _SENTENCES or value.endswith((".", "!", "?")):
            yield _sentence(value)
        case _ if re.fullmatch(
            r"open|close|(?:open|close|start|end|expire|arrive)s(?: at)?", label
        ):
            yield f"It {label.split()[0].rstrip('s')}s at {_plain(key, value, sign)}."
        case _:
            verb = "are" if re.search(r"[^su]s$", label) else "is"
            yield f"The {label} {verb} {_plain(key, value, sign)}."


def _item(item: JsonValue, sign: str) -> str:
    if not isinstance(item, dict):
        return _plain("", item, sign)
    title = next((key for key in _TITLES if key in item), None)
    parts = [_plain("", item[title])] if title else []
    for key, value in item.items():
        if key == title or value in (None, "", []):
            continue
        said = _plain(key, value, sign)
        if isinstance(value, bool):
            parts.append(f"{'' if value else 'not '}{spaced(key)}")
        else:
            obvious = key in ("price", "amount", "date", "description")
            parts.append(said if obvious else f"{_label(key, value)} {said}")
    return ", ".join(parts)


def _label(key: str, value: JsonValue) -> str:
    """A key without the unit, which is said after the number."""
    words = spaced(key).split()
    if isinstance(value, int | float) and len(words) > 1 and words[-1] in (*_UNITS, "usd"):
        words.pop()
    return " ".join(words)


def _plain(key: str, value: JsonValue, sign: str = "$") -> str:
    words = words_of(spaced(key))
    match value:
        case bool():
            return "yes" if value else "no"
        case int() | float():
            if sign and _MONEY & set(words) and not _NOT_MONEY & set(words):
                amount = f"{sign}{abs(value):,.2f}".removesuffix(".00")
                return f"minus {amount}" if value < 0 else amount
            unit = _UNITS.get(words[-1], "") if len(words) > 1 else ""
            return f"{str(value).removesuffix('.0')} {unit}".strip()
        case list():
            return listed([_item(item, sign) for item in value[:_MOST_ITEMS]])
        case dict():
            return _item(value, sign)
        case str() if clock := re.fullmatch(r"([01]\d|2[0-3]):([0-5]\d)", value):
            hour = int(clock[1])
            minutes = f":{clock[2]}".removesuffix(":00")
            return f"{hour % 12 or 12}{minutes} {'PM' if hour >= 12 else 'AM'}"
    return str(value or "").replace("_", " ")


def _sentence(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) or not text else ".")
