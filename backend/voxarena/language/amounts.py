"""Numbers, ordinals, prices and percentages."""

from dataclasses import replace
from decimal import Decimal

from voxarena.language.clock_times import possible_times
from voxarena.language.numerals import ZEROS, Numeral, next_numeral, read_numeral
from voxarena.language.quantity import Kind, Quantity
from voxarena.language.tokens import Tokens, word_set
from voxarena.language.vocabulary import CENTS, CURRENCIES, MONTHS, UNITS, is_countable

_BEFORE_TIME = word_set("at from to until till til by around about after before between through")
_CURRENCY_FIRST = word_set("$ € £ ¥ ₹ usd eur gbp jpy inr")
_REPEATS = {"double": 2, "triple": 3}
_MOST_GROUPS = 40


def read_amount(tokens: Tokens, at: int) -> Quantity | None:
    said_minus = tokens[at].word in ("minus", "negative") and bool(tokens.ahead(at + 1))
    if said_minus and tokens.behind(at) and read_numeral(tokens, at - 1):
        return None  # A subtraction: "ten minus two".
    amount = _unsigned(tokens, at + said_minus)
    if amount is None:
        return None
    gap = tokens[at].gap
    written_minus = gap.endswith("-") and (gap[-2:-1] in tuple(' (:=\n"*') or (at, gap) == (0, "-"))
    written_minus &= not tokens[at].raw.isalpha()
    below = tokens.says(amount.stop, "below zero")
    if amount.numbers and (said_minus or written_minus or below):
        numbers = tuple(-number for number in amount.numbers)
        stop = amount.stop + 2 * below
        counts = "" if below else amount.counts
        return replace(
            amount, first=at, stop=stop, numbers=numbers, times=(), code="", counts=counts
        )
    return None if said_minus else amount


def read_groups(tokens: Tokens, at: int) -> list[Numeral]:
    """Numerals said in one breath: "four oh two", "twelve fifty", "double five"."""
    groups: list[Numeral] = []
    while len(groups) < _MOST_GROUPS and (not groups or tokens.ahead(at)):
        word, group = tokens[at].word, read_numeral(tokens, at)
        if word in _REPEATS and (digit := _digit(tokens, at + 1)):
            group = Numeral(digit * _REPEATS[word], at + 2, spoken=True)
            if not groups and not _digit(tokens, at + 2):
                break
        elif word in ZEROS and group is None and (groups or _digit(tokens, at + 1)):
            group = Numeral("0", at + 1, spoken=True)
        if group is None:
            break
        joins = group.whole and group.spoken
        # In "two twelve-inch pizzas" the second number belongs to its unit.
        if groups and (not joins or (len(groups) == 1 and _sizes(tokens, group))):
            break
        groups.append(group)
        at = group.stop
        if not joins:
            break
    return groups


def _sizes(tokens: Tokens, numeral: Numeral) -> bool:
    unit = tokens.ahead(numeral.stop)
    return unit == "dollar" or (unit in UNITS and len(unit) > 3)


def _digit(tokens: Tokens, at: int) -> str:
    if tokens.ahead(at) in ZEROS:
        return "0"
    numeral = next_numeral(tokens, at)
    return numeral.digits if numeral and numeral.within(0, 9) and numeral.stop == at + 1 else ""


def _unsigned(tokens: Tokens, at: int) -> Quantity | None:
    word = tokens[at].word
    if word in _CURRENCY_FIRST and (numeral := next_numeral(tokens, at + 1)):
        value, stop = numeral.value, numeral.stop
        if tokens[at + 1].gap == "-":
            value = -value
        if tokens[stop].gap == "" and tokens[stop].word == "k":
            value, stop = value * 1000, stop + 1
        stop += (
            CURRENCIES.get(tokens.ahead(stop)) == CURRENCIES[word] and tokens[stop].raw.isalpha()
        )
        return Quantity(Kind.PRICE, at, stop, (value,), currency=CURRENCIES[word])
    if word == "a" and tokens.ahead(at + 1) in ("dollar", "euro", "buck"):
        return _with_unit(tokens, Quantity(Kind.NUMBER, at, at + 1, (Decimal(1),)))
    groups = read_groups(tokens, at)
    if not groups:
        return None
    if groups[0].ordinal:
        return _ordinal(tokens, at, groups[0])
    return _with_unit(tokens, _number(tokens, at, groups))


def _ordinal(tokens: Tokens, at: int, numeral: Numeral) -> Quantity:
    following = tokens.ahead(numeral.stop)
    counts = following if is_countable(following) else ""
    is_day = numeral.value <= 31 and (
        _beside_month(tokens, at, numeral.stop) or (numeral.value > 3 and not counts)
    )
    return Quantity(Kind.ORDINAL, at, numeral.stop, (numeral.value,), counts=counts, is_day=is_day)


def _number(tokens: Tokens, at: int, groups: list[Numeral]) -> Quantity:
    first, stop = groups[0], groups[-1].stop
    digits = "".join(group.digits for group in groups)
    following = tokens.ahead(stop)
    counts = following if is_countable(following) else ""
    is_day = len(groups) == 1 and first.within(1, 31) and _beside_month(tokens, at, stop)
    numbers, times = [Decimal(digits)], tuple[int, ...]()
    rest = digits[len(first.digits) :]
    if len(groups) > 1 and (len(groups[-1].digits) == 2 or rest[-2:-1] == "0") and len(digits) < 7:
        numbers.append(Decimal(digits) / 100)
        if len(rest) == 2 and first.within(0, 23) and int(rest) < 60:
            times = possible_times(int(first.value), int(rest))
        elif len(digits) == 4 and digits[0] == "0" and int(digits[2:]) < 60:
            times = possible_times(int(digits[:2]), int(digits[2:]), "am")
    elif len(groups) == 1 and not counts and not is_day and _placed_as_time(tokens, at, stop):
        hours, _, minutes = digits.partition(".")
        if hours and 1 <= int(hours) <= 12 and len(minutes) in (0, 2) and minutes < "60":
            times = possible_times(int(hours), int(minutes or 0))
    if digits.isdecimal() and digits[0] == "0" and len(digits) > 1 and not is_day:
        return Quantity(Kind.CODE, at, stop, times=times, code=digits)
    code = digits if first.whole else ""
    if len(groups) > 1 and len(digits) > 4 and len(numbers) == 1:
        return Quantity(Kind.CODE, at, stop, code=code)
    return Quantity(
        Kind.NUMBER, at, stop, tuple(numbers), times, code, counts=counts, is_day=is_day
    )


def _placed_as_time(tokens: Tokens, at: int, stop: int) -> bool:
    if tokens.behind(at) in _BEFORE_TIME:
        return True
    # One end of a range or a choice: "5-10 pm", "six or seven thirty", "between six and eight".
    if tokens.behind(at) in ("and", "or") and not _BEFORE_TIME.isdisjoint(tokens.words(at - 4, at)):
        return True
    linked = tokens.ahead(stop) in ("to", "or", "till", "until")
    other = next_numeral(tokens, stop + linked) if linked or tokens[stop].gap == "-" else None
    if other is None:
        return False
    following = tokens.ahead(other.stop)
    return following in ("am", "pm", "o'clock") or not is_countable(following)


def _beside_month(tokens: Tokens, at: int, stop: int) -> bool:
    before = tokens.behind(at - (tokens.behind(at) == "the"))
    after = tokens.ahead(stop + (tokens.ahead(stop) == "of"))
    if before == "may" and tokens[at - 1].raw == "may" and tokens[at].word == "first":
        return False  # "You may first want..."
    return before in MONTHS or (after in MONTHS and (after != "may" or tokens[stop].word == "of"))


def _with_unit(tokens: Tokens, number: Quantity) -> Quantity:
    at, stop, numbers = number.first, number.stop, number.numbers
    unit = tokens.ahead(stop)
    if not numbers:
        return number
    if unit in ("%", "percent") or tokens.says(stop, "per cent"):
        return Quantity(Kind.PERCENT, at, stop + 1 + (unit == "per"), numbers)
    if unit in CENTS:
        return Quantity(Kind.PRICE, at, stop + 1, (numbers[0] / 100,))
    opens_next_price = not unit.isalpha() and tokens[stop + 1].gap == ""
    if unit not in CURRENCIES or opens_next_price:
        return number
    stop += 1
    linked = tokens.ahead(stop) == "and"
    if (cents := next_numeral(tokens, stop + linked)) and cents.within(1, 99):
        following = tokens.ahead(cents.stop)
        named = following in CENTS
        if named or not (linked or is_countable(following) or tokens[cents.stop].gap == ":"):
            numbers, stop = (numbers[0] + cents.value / 100,), cents.stop + named
    return Quantity(Kind.PRICE, at, stop, numbers, currency=CURRENCIES[unit])
