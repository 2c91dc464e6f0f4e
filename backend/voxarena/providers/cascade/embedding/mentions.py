"""The values in an utterance that could fill a slot, by the slot's kind."""

import re
from collections.abc import Iterator
from datetime import date

from voxarena.providers.cascade.embedding import phrases
from voxarena.providers.cascade.embedding.slots import Slot
from voxarena.providers.cascade.embedding.when import WEEKDAYS, find_dates, find_times
from voxarena.providers.cascade.embedding.words import Mention, content_stems, stem, words_of

_NUMBER = re.compile(r"(?<![\w.:-])((?:minus |-)?)(\d+(?:,\d{3})*(?:\.\d+)?)(?![\w:])", re.I)
_CODE = re.compile(r"(?<![$\w])(?:([A-Z]{1,4})[ ,-]*|([a-z]{1,4})-?)?(\d+(?:(?:, ?|[ .-])\d+)*)\b")
_EMAIL = re.compile(r"\b([\w.+-]+)(?:@| at )([\w-]+(?:(?:\.| dot )[a-z]+)+)", re.IGNORECASE)
# What stands beside a number, and what a slot that takes such a number says of itself.
_UNITS = {
    r"\$|€|£|dollar|buck|euro|pound": r"amount|price|dollar|usd|cost|payment|euro|limit|budget",
    r"%|percent": r"percent|brightness|level|volume|position|100",
    r"°|degree": r"temp|degree|fahrenheit|celsius",
    r"people|person|guest|of us|adult": r"party|people|guest|person|passenger|seat",
    r"gig|gb\b": r"gb|gig|data",
    r"minute": r"minute|duration",
}
_OFF = re.compile(
    r"\b(off|disable|deactivate|stop|remove|without|cancel|no longer|don't|do not|not"
    r"|(?:un|dis)(?:lock|freeze|block|mute|arm|subscribe|pause))\b",
    re.IGNORECASE,
)


def find_mentions(slot: Slot, text: str, today: date, tool: str) -> list[Mention]:
    """`tool` is the tool's name, as words."""
    tool_words = content_stems(tool)
    match slot.kind:
        case "enum":
            return [*phrases.find_choices(slot, text, tool_words), *_weekdays(slot, text, today)]
        case "boolean":
            return list(_switches(slot, text, tool))
        case "number":
            return list(_numbers(slot, text))
        case "time":
            return list(find_times(text))
        case "date":
            return list(_dates(slot, text, today))
        case "code":
            return list(_codes(slot, text)) or list(phrases.find_examples(slot, text))
        case "email":
            return [
                Mention(f"{m[1]}@{m[2].replace(' dot ', '.')}".lower(), *m.span(), 3)
                for m in _EMAIL.finditer(text)
            ]
        case "person":
            return list(phrases.find_names(text))
        case "prose":
            return [phrases.find_prose(text)]
        case "text":
            return list(phrases.find_phrases(slot, text, tool_words))


def _numbers(slot: Slot, text: str) -> Iterator[Mention]:
    for match in _NUMBER.finditer(text):
        value = float(match[2].replace(",", "")) * (-1 if match[1] else 1)
        if abs(value) > 1e15 or (slot.type == "integer" and not value.is_integer()):
            continue
        before, after = text[: match.start()][-1:], text[match.end() :]
        strength = 1.0
        for unit, taker in _UNITS.items():
            if re.match(unit, before) or re.match(rf"[ -]?(?:{unit})", after, re.IGNORECASE):
                strength += 2.5 if re.search(taker, slot.about, re.IGNORECASE) else -0.6
        # What was asked for is passed on even when out of range: refusing is the tool's job.
        if not slot.schema.get("minimum", value) <= value <= slot.schema.get("maximum", value):
            strength -= 0.3
        yield Mention(int(value) if value.is_integer() else value, *match.span(), strength)


def _dates(slot: Slot, text: str, today: date) -> Iterator[Mention]:
    iso = slot.schema.get("format") == "date" or re.search(r"YYYY|ISO|\d{4}-\d\d", slot.about)
    for day, start, end in find_dates(text, today):
        said = text[start:end]
        if iso:
            said = day.isoformat()
        elif "week" in slot.about and said.lower() not in slot.about.lower():
            said = WEEKDAYS[day.weekday()].title()
        yield Mention(said, start, end, 3 + (end - start) / 100)


def _weekdays(slot: Slot, text: str, today: date) -> Iterator[Mention]:
    """Tomorrow, for a slot that takes only the days of the week."""
    choices = {str(choice).lower(): choice for choice in slot.choices}
    for day, start, end in find_dates(text, today):
        if choice := choices.get(WEEKDAYS[day.weekday()]):
            yield Mention(choice, start, end, 1.5)


def _codes(slot: Slot, text: str) -> Iterator[Mention]:
    shape = re.search(r"\b([A-Z]+-?)?\d[\d-]+\b", " ".join(slot.examples) or slot.description)
    for match in _CODE.finditer(text):
        letters, digits = (match[1] or match[2] or "").upper(), re.sub(r"\D", "", match[3])
        if len(letters + digits) < 3:
            continue
        code, strength = letters + digits, 1.5 + bool(letters)
        if shape and len(re.sub(r"\D", "", shape[0])) == len(digits):
            # The example knows the prefix and the hyphens, which speech does not carry well.
            body = shape[0].removeprefix(prefix := shape[1] or "")
            if len(letters) > 1 and len(letters) == len(prefix.rstrip("-")):
                prefix = letters + "-" * prefix.endswith("-")
            code, strength = prefix + re.sub(r"\d", "{}", body).format(*digits), 3
        elif letters and "-" in slot.schema.get("pattern", "").replace("A-Z", "").replace(
            "0-9", ""
        ):
            code = f"{letters}-{digits}"
        yield Mention(code, *match.span(), strength)


def _switches(slot: Slot, text: str, tool: str) -> Iterator[Mention]:
    said = {stem(word.removeprefix("un").removeprefix("dis")) for word in words_of(text)}
    named = said & content_stems(slot.label) or re.search(r"\b(on|off|\w+able)\b", text)
    if slot.required or named:
        backwards = bool(_OFF.search(slot.label.replace("do not", "")))
        # The name of the switch says nothing of its position: "turn on do not disturb".
        rest = text.lower().replace("do not", "") if "do not" in f"{tool} {slot.label}" else text
        yield Mention(bool(_OFF.search(rest)) == backwards, 0, 0, 0.5)
