"""A growing set of known values, in which a look-up takes constant time."""

from collections import deque
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from itertools import zip_longest

from pydantic import JsonValue

from voxarena.language.clock_times import possible_times
from voxarena.language.fields import MEASURE_KEYS, MONEY_KEYS, as_text, key_words, walk
from voxarena.language.idioms import is_hour, is_list_number, is_thing
from voxarena.language.quantities import Kind, Quantity, quantities_in
from voxarena.language.tokens import Tokens, word_set
from voxarena.language.vocabulary import PLURAL_UNITS, UNITS

_HEDGES = word_set("about around roughly approximately nearly almost over under")
_REMAINING = word_set("left remaining")
_LABELS = word_set("id pin sim ref no apr apy atm tv ac zip otp cvv ok")
_TIME_KEYS = word_set("time times hour open opens close closes slot slots start end")
_RATE_KEYS = word_set("percent percentage pct rate apr apy brightness humidity battery level")
# A measure may be said in the next unit, up or down.
_CONVERSIONS = {
    "minute": [("hour", 1, 60)],
    "hour": [("minute", 60, 1), ("day", 1, 24)],
    "day": [("hour", 24, 1), ("week", 1, 7)],
    "week": [("day", 7, 1)],
    "month": [("year", 1, 12)],
    "year": [("month", 12, 1)],
}


class Facts:
    """Values are kept by kind, so a party of six does not vouch for a price of $6."""

    def __init__(self) -> None:
        self._numbers: set[Decimal] = set()
        self._sizes: set[Decimal] = set()
        """The numbers that are neither money nor a count of things."""
        self._prices: set[Decimal] = set()
        self._percents: set[Decimal] = set()
        self._rounded: set[Decimal] = set()
        self._measures: set[tuple[Decimal, str]] = set()
        self._list_sizes: set[int] = set()
        self._used: deque[Decimal] = deque(maxlen=3)
        self._times: set[int] = set()
        self._codes: set[str] = set()
        self._words: set[str] = set(_LABELS)

    def add(self, tokens: Tokens, quantities: list[Quantity], key: str = "") -> None:
        self._words.update(token.word for token in tokens)
        for quantity, following in zip_longest(quantities, quantities[1:]):
            if not is_list_number(tokens, quantity):
                self.add_quantity(_with_implied_unit(tokens, quantity, following), key_words(key))

    def add_json(self, value: JsonValue, echoes: "Facts | None" = None) -> None:
        for key, field in walk(value):
            if isinstance(field, dict | list):
                self._list_sizes.add(len(field) if isinstance(field, list) else 0)
            texts = list(field) if isinstance(field, dict) else [as_text(field)]
            for text in texts:
                tokens = Tokens(text)
                found = [
                    q for q in quantities_in(tokens) if not (echoes and echoes.repeats(q, key))
                ]
                self.add(tokens, found, key)

    def add_quantity(self, quantity: Quantity, key: frozenset[str] = frozenset()) -> None:
        is_date = any(part.is_day for part in quantity.parts)
        for part in quantity.parts:
            if is_date:
                self._numbers.update(part.numbers)
            else:
                self.add_quantity(part, key)
        self._times.update(quantity.times)
        if code := quantity.code:
            # An account is named by its last digits, a phone number without its prefixes.
            self._codes.update({code, code[-4:], code[-7:], code[-10:]})
            if quantity.kind is Kind.CODE:
                self._codes.add(code.lstrip("abcdefghijklmnopqrstuvwxyz"))
        if quantity.kind is Kind.TIME:
            return
        for number in quantity.numbers:
            self._add_number(number, quantity, key)

    def _add_number(self, number: Decimal, quantity: Quantity, key: frozenset[str]) -> None:
        size = abs(number)
        is_bare = quantity.kind is Kind.NUMBER and not quantity.counts and not quantity.is_day
        self._numbers.update({number, size})
        self._rounded.update(_roundings(size))
        if "used" in key:
            self._used.append(size)
        is_money = bool(key & MONEY_KEYS)
        counts_things = is_thing(quantity.counts) and quantity.counts.endswith("s")
        if not (quantity.kind is Kind.PRICE or (is_money and is_bare) or counts_things):
            self._sizes.update({number, size})
        if quantity.kind is Kind.PRICE or (is_bare and (is_money or not key & MEASURE_KEYS)):
            self._prices.add(size / 100 if "cents" in key else size)
            self._numbers.add(size / 100 if "cents" in key else size)
        may_be_rate = key & _RATE_KEYS or not (is_money or key & MEASURE_KEYS)
        if quantity.kind is Kind.PERCENT or (is_bare and may_be_rate):
            self._percents.add(size)
            if is_bare and size < 1:
                self._percents.add(size * 100)
        if is_bare and key & _TIME_KEYS and size <= 24 and size == int(size):
            self._times.update(possible_times(int(size), 0))
        for unit in key | {quantity.counts}:
            for other, times, per in _CONVERSIONS.get(unit.removesuffix("s"), ()):
                self._measures.add((size * times / per, other))

    def repeats(self, quantity: Quantity, key: str = "") -> bool:
        """Whether a field only echoes a value here. A price of 6 is no echo of a party of 6."""
        if quantity.kind is Kind.NUMBER and key_words(key) & MONEY_KEYS:
            quantity = replace(quantity, kind=Kind.PRICE)
        return self.holds(quantity)

    def holds(self, quantity: Quantity) -> bool:
        if not self._times.isdisjoint(quantity.times):
            return True
        match quantity.kind:
            case Kind.TIME:
                return False
            case Kind.PRICE:
                return any(abs(number) in self._prices for number in quantity.numbers)
            case Kind.PERCENT:
                return any(abs(number) in self._percents for number in quantity.numbers)
            case _:
                is_known_code = quantity.code in self._codes and (
                    len(quantity.code) > 2 or quantity.kind is Kind.CODE
                )
                return is_known_code or not self._numbers.isdisjoint(quantity.numbers)

    def supports(self, tokens: Tokens, quantity: Quantity) -> bool:
        """Whether it is known, or is a fair way to say something that is."""
        is_measure = quantity.counts in UNITS or quantity.counts in PLURAL_UNITS
        is_plain = quantity.kind is Kind.NUMBER and len(quantity.numbers) == 1
        if is_plain and (is_measure or is_hour(tokens, quantity)):
            # A $9 dessert is no ground for "we close at nine", nor three lines for "3 GB".
            if quantity.numbers[0] in self._sizes or not self._times.isdisjoint(quantity.times):
                return True
        elif self.holds(quantity):
            return True
        if len(quantity.parts) > 2 and all(len(part.code) == 1 for part in quantity.parts):
            # "Four, eight, six" is a wrong code, unless these are sizes that the call knows.
            return all(self._sizes.issuperset(part.numbers) for part in quantity.parts)
        if quantity.parts:
            label = tokens.words(quantity.first, quantity.parts[0].first)
            return self._words.issuperset(label) and all(map(self.holds, quantity.parts))
        if quantity.kind is Kind.TIME or not quantity.numbers:
            return False
        number = quantity.numbers[0]
        if tokens.behind(quantity.first) in _HEDGES and number in self._rounded:
            return True
        unit = quantity.counts.removesuffix("s")
        if not _REMAINING.isdisjoint(tokens.words(quantity.stop, quantity.stop + 4)) and any(
            number + used in self._sizes for used in self._used
        ):
            return True
        is_count = quantity.kind is Kind.NUMBER and is_thing(quantity.counts)
        return (number, unit) in self._measures or (is_count and number in self._list_sizes)


def _with_implied_unit(tokens: Tokens, quantity: Quantity, following: Quantity | None) -> Quantity:
    """The 2 of "2-4 hours" is hours too, and "a table for six" counts people."""
    if quantity.kind is not Kind.NUMBER or quantity.counts:
        return quantity
    if following and tokens.words(quantity.stop, following.first) in ((), ("to",), ("or",)):
        return replace(quantity, counts=following.counts)
    if tokens.behind(quantity.first) in ("for", "of") and quantity.numbers[0] in range(21):
        return replace(quantity, counts="people")
    return quantity


def _roundings(number: Decimal) -> set[Decimal]:
    """To the unit or the tenth, and to two or three figures."""
    places = {0, 1, 1 - number.adjusted(), 2 - number.adjusted()}
    return {number.scaleb(n).to_integral_value(ROUND_HALF_UP).scaleb(-n) for n in places}
