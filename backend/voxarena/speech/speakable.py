"""Written forms that Piper misreads, such as "$12.50" ("dollar twelve point five zero")."""

import calendar
import re

_CURRENCIES = {"$": ("dollar", "cent"), "€": ("euro", "cent"), "£": ("pound", "penny")}
_MONEY = re.compile(r"([$€£])(\d+(?:,\d{3})*)(?:\.(\d\d?))?(?!\.?\d)( (?:thousand|[mb]illion))?")
_CLOCK = re.compile(r"\b([01]?\d|2[0-3]):([0-5]\d)\b(?!:\d)( ?[ap]\.?m\b)?", re.IGNORECASE)
_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])\b")
_CODE = re.compile(r"\b(?:[A-Z]+-?\d{2}[A-Z\d-]*|(?:\d{3}-){1,2}\d{4}|(?<!\d[.,])0\d{2,})\b")
_IDENTIFIER = re.compile(
    r"(\b(?:number|code|id|reference|ending in)(?: is)? )(\d{3,})\b(?![.,]\d)", re.IGNORECASE
)


def speakable(text: str) -> str:
    text = _MONEY.sub(_money, text)
    text = _DATE.sub(_date, text)
    text = _CLOCK.sub(_clock, text)
    text = _IDENTIFIER.sub(lambda match: match[1] + " ".join(match[2]), text)
    return _CODE.sub(_code, text)


def _money(match: re.Match[str]) -> str:
    sign, whole, fraction, scale = match.groups("")
    unit, subunit = _CURRENCIES[sign]
    if scale:
        return f"{match[0][1:]} {unit}s"
    spoken = f"{whole} {unit}" + "s" * (whole != "1")
    if cents := int(fraction.ljust(2, "0")):
        plural = "pence" if sign == "£" else f"{subunit}s"
        spoken += f" and {cents} {subunit if cents == 1 else plural}"
    return spoken


def _date(match: re.Match[str]) -> str:
    year, month, day = map(int, match.groups())
    suffix = "th" if 10 < day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    return f"{calendar.month_name[month]} {day}{suffix}, {year}"


def _clock(match: re.Match[str]) -> str:
    hour, minute, half = int(match[1]), int(match[2]), match[3] or ""
    # "7:30" may be morning or evening; "07:30" and "19:30" are on the 24-hour clock.
    if not half and (hour > 12 or match[1].startswith("0")):
        hour, half = hour % 12 or 12, "PM" if hour > 12 else "AM"
    half = {"a": " A-M", "p": " P-M", "": ""}[half.strip()[:1].lower()]
    if not minute:
        return f"{hour}{half}" if half else f"{hour} o'clock"
    return f"{hour} {'oh ' * (minute < 10)}{minute}{half}"


def _code(match: re.Match[str]) -> str:
    # Hyphens keep a lone A from being read as the article.
    groups = re.findall(r"[A-Z]+|\d+", match[0])
    return " ".join((" " if group.isdigit() else "-").join(group) for group in groups)
