"""Times and dates in what the caller said."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from voxarena.providers.cascade.embedding.words import Mention

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_MONTH = "|".join(MONTHS)
_TIME = re.compile(
    r"(?P<lead>\b(?:at|around|by|for|to|until|about|it) )?"
    r"(?:(?:a )?(?P<offset>half|quarter|\d\d?(?= past))[ -](?P<way>past|after|to) )?"
    r"(?<![\d$.,:-])\b(?P<hour>2[0-3]|[01]?\d)(?:(?:[:. -]|(?: oh ))?(?P<minute>[0-5]\d))?"
    r"(?: ?(?P<half>[ap])\.? ?m\b\.?|(?P<sharp> o'?clock)|\b(?![.,:-]?\d|%))"
    r"|\b(?P<named>noon|midday|midnight)\b",
    re.IGNORECASE,
)
_DATE = re.compile(
    rf"\b(?:(?P<month>{_MONTH}) (?:the )?(?P<day>\d\d?)(?:st|nd|rd|th)?"
    rf"|(?P<day_first>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<month_last>{_MONTH}))"
    r"(?:,? (?P<year>(?:19|20)\d\d))?\b"
    r"|\bthe (?P<day_only>\d\d?)(?:st|nd|rd|th)\b(?! of)"
    rf"|\b(?P<word>day after tomorrow|tomorrow|today|tonight|yesterday|{'|'.join(WEEKDAYS)})s?\b",
    re.IGNORECASE,
)
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
_LATEST_BARE_EVENING_HOUR = 8


def find_times(text: str) -> Iterator[Mention]:
    """As HH:MM. A bare number is a weak mention, since it may count something."""
    morning = re.search(r"\b(?<!good )(morning|breakfast|wake|alarm)\b", text, re.IGNORECASE)
    evening = re.search(r"\b(afternoon|evening|tonight|night|dinner)\b", text, re.IGNORECASE)
    for match in _TIME.finditer(text):
        if named := match["named"]:
            yield Mention("00:00" if named.lower() == "midnight" else "12:00", *match.span(), 3)
            continue
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
        if match["half"] and hour <= 12:
            hour = hour % 12 + 12 * (match["half"].lower() == "p")
        elif 0 < hour < 12 and not morning and not match["hour"].startswith("0"):
            hour += 12 * bool(evening or hour <= _LATEST_BARE_EVENING_HOUR)
        if offset := (match["offset"] or "").lower():
            minutes = {"half": 30, "quarter": 15}.get(offset) or int(offset)
            minute += -minutes if match["way"].lower() == "to" else minutes
        hour, minute = divmod((hour * 60 + minute) % (24 * 60), 60)
        lead = (match["lead"] or "").lower()
        if offset or match["half"] or match["sharp"] or ":" in match[0]:
            strength = 3.0
        else:
            strength = 0.3 + 2 * (lead in ("at ", "around ", "by ")) + bool(match["minute"])
        yield Mention(f"{hour:02}:{minute:02}", match.start() + len(lead), match.end(), strength)


def find_dates(text: str, today: date) -> Iterator[tuple[date, int, int]]:
    """Each with its place in the text. A date without a year is the next such."""
    for match in _DATE.finditer(text):
        if word := (match["word"] or "").lower():
            weekday = word in WEEKDAYS
            days = (WEEKDAYS.index(word) - today.weekday()) % 7 if weekday else _DAYS_AHEAD[word]
            yield today + timedelta(days), *match.span()
            continue
        day = int(match["day"] or match["day_first"] or match["day_only"])
        named = match["month"] or match["month_last"]
        month = MONTHS.index(named.lower()) + 1 if named else today.month - (day >= today.day)
        month = month if named else month % 12 + 1
        year = int(match["year"] or today.year + ((month, day) < (today.month, today.day)))
        try:
            yield date(year, month, day), *match.span()
        except ValueError:
            continue


def today_in(prompt: str) -> date:
    """The date that the prompt gives, else the machine's."""
    today = date.today()
    if stated := re.search(r"\btoday(?: is|'s date is|:) ([^.\n]+)", prompt, re.IGNORECASE):
        if iso := re.search(r"\d{4}-(0[1-9]|1[0-2])-([0-3]\d)", stated[1]):
            written = f"{MONTHS[int(iso[1]) - 1]} {iso[2]} {iso[0][:4]}"
        else:
            written = stated[1]
        return [today, *(found for found, _, _ in find_dates(written, today))][-1]
    return today
