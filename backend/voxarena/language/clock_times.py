"""Times of day: "19:30", "7.30 p.m.", "quarter to eight", "noon"."""

from decimal import Decimal

from voxarena.language.numerals import ZEROS, next_numeral, read_numeral
from voxarena.language.quantity import Kind, Quantity
from voxarena.language.tokens import Tokens, word_set
from voxarena.language.vocabulary import is_countable

_DAY = 24 * 60
_NAMED = {"noon": 12, "midday": 12, "midnight": 0}
_HALVES = {
    "am": ("am", "a m", "in the morning", "this morning", "tomorrow morning"),
    "pm": (
        *("pm", "p m", "noon", "in the afternoon", "this afternoon", "tomorrow afternoon"),
        *("in the evening", "this evening", "tomorrow evening"),
    ),
    "night": ("at night", "tonight", "midnight", "tomorrow night"),
}
_MARKERS = word_set("am pm a p noon midnight")
_PAST = word_set("past after")
_TO = word_set("to till til before")


def read_time(tokens: Tokens, at: int) -> Quantity | None:
    """A time that can be nothing else. A bare "seven thirty" is left to the other readers."""
    return _relative(tokens, at) or _on_the_face(tokens, at)


def possible_times(hour: int, minute: int, half: str = "") -> tuple[int, ...]:
    if hour > 12 or hour == 0:
        return ((hour * 60 + minute) % _DAY,)
    morning = hour % 12 * 60 + minute
    if half == "night":
        half = "am" if hour % 12 < 5 else "pm"
    return {"am": (morning,), "pm": (morning + 720,), "": (morning, morning + 720)}[half]


def _on_the_face(tokens: Tokens, at: int) -> Quantity | None:
    if tokens[at].word in _NAMED:
        return Quantity(Kind.TIME, at, at + 1, times=(_NAMED[tokens[at].word] * 60,))
    numeral = read_numeral(tokens, at)
    if numeral is None or numeral.ordinal:
        return None
    stop, certain = numeral.stop, False
    hours, _, minutes = numeral.digits.partition(".")
    if numeral.spoken and tokens.ahead(stop) == "hours" and numeral.within(1300, 2359):
        hours, minutes, stop, certain = hours[:2], hours[2:], stop + 1, True
    elif minutes:
        pass
    elif tokens[stop].gap == ":" and _two_digits(tokens[stop].word):
        minutes, stop, certain = tokens[stop].word, stop + 1, True
        if tokens[stop].gap == ":" and tokens[stop].word.rstrip(".0") == "":
            stop += 1
    elif len(hours) in (3, 4) and tokens.ahead(stop) in ("am", "pm"):
        hours, minutes = hours[:-2], hours[-2:]
    else:
        minutes, stop = _said_minutes(tokens, stop)
    if not _two_digits(minutes) or int(minutes) > 59 or not 0 < len(hours) < 3 or int(hours) > 24:
        return None
    if tokens.ahead(stop) == "o'clock" or tokens.says(stop, "o clock"):
        stop, certain = stop + 1 + (tokens[stop].word == "o"), True
    half, after = _half_of_day(tokens, stop)
    marked = bool(half) and tokens[stop].word in _MARKERS
    # "A table for two tonight" names no time, and neither does "it will be 18 tonight".
    counted = stop == at + 1 and (tokens.behind(at) in ("for", "of") or int(hours) > 12)
    if not (certain or marked or (half and not counted)):
        return None
    if not half and hours.startswith("0"):
        half = "am"
    on_the_hour = (Decimal(hours),) if minutes == "00" else ()
    times = possible_times(int(hours), int(minutes), half)
    return Quantity(Kind.TIME, at, after, numbers=on_the_hour, times=times)


def _said_minutes(tokens: Tokens, at: int) -> tuple[str, int]:
    if tokens.ahead(at) in ZEROS and (unit := next_numeral(tokens, at + 1)) and unit.within(1, 9):
        return f"0{unit.digits}", unit.stop
    minutes = next_numeral(tokens, at)
    if minutes and minutes.whole and len(minutes.digits) == 2:
        is_range = not minutes.spoken and tokens[at].gap == "-"
        if not is_range:
            return minutes.digits, minutes.stop
    return "00", at


def _relative(tokens: Tokens, at: int) -> Quantity | None:
    index = at + (tokens[at].word == "a" and tokens.ahead(at + 1) == "quarter")
    may_be_range = False
    if tokens[index].word in ("half", "quarter"):
        minutes, index = (30 if tokens[index].word == "half" else 15), index + 1
    elif (numeral := read_numeral(tokens, at)) and numeral.within(1, 29):
        minutes, index = int(numeral.value), numeral.stop
        if tokens.ahead(index) in ("minute", "minutes"):
            index += 1
        elif tokens.ahead(index) != "past":
            may_be_range = True
            if not numeral.spoken or minutes not in (5, 10, 20, 25):
                return None
    else:
        return None
    direction = tokens.ahead(index)
    if direction not in _PAST and direction not in _TO:
        return None
    if tokens.ahead(index + 1) in _NAMED:
        hours, stop = possible_times(_NAMED[tokens[index + 1].word], 0, "pm"), index + 2
    elif (hour := next_numeral(tokens, index + 1)) and hour.within(1, 12):
        if tokens[hour.stop].gap == ":" or next_numeral(tokens, hour.stop):
            return None
        half, stop = _half_of_day(tokens, hour.stop + (tokens.ahead(hour.stop) == "o'clock"))
        hours = possible_times(int(hour.value), 0, half)
    else:
        return None
    if may_be_range:
        # "Open five to ten" and "five to ten days" are ranges; "at five to ten" is a time.
        introduced = at == 0 or minutes > 12 or tokens.behind(at) in ("at", "'s", "by", "until")
        if not introduced or is_countable(tokens.ahead(stop)):
            return None
    shift = minutes if direction in _PAST else -minutes
    return Quantity(Kind.TIME, at, stop, times=tuple((hour + shift) % _DAY for hour in hours))


def _half_of_day(tokens: Tokens, at: int) -> tuple[str, int]:
    """The half of the day, and where the time's own words end: "tonight" stays a word."""
    for half, phrases in _HALVES.items():
        for phrase in phrases:
            if phrase.startswith(tokens[at].word) and tokens.says(at, phrase):
                names_day = phrase.startswith(("to", "this"))
                return half, at if names_day else at + len(phrase.split())
    return "", at


def _two_digits(word: str) -> bool:
    return len(word) == 2 and word.isdecimal()
