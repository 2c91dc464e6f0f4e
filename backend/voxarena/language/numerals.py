"""One number, in digits or in words. text2num decides what the words add up to."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from text_to_num import alpha2digit

from voxarena.language.tokens import Tokens, word_set

_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_MULTIPLIERS = _SCALES | {"dozen": 12}
_ORDINAL_ENDINGS = word_set("st nd rd th")
_CONVERTED = re.compile(r"(\d+)(st|nd|rd|th)?")
_WRITTEN = re.compile(r"\d{1,40}(\.\d{1,40})?|\.\d{1,40}")
_MOST_WORDS = 24
ZEROS = word_set("oh o zero nought")


class Numeral(NamedTuple):
    digits: str
    """As it would be written, leading zeros kept."""
    stop: int
    spoken: bool
    ordinal: bool = False

    @property
    def value(self) -> Decimal:
        return Decimal(self.digits)

    @property
    def whole(self) -> bool:
        return not self.ordinal and "." not in self.digits

    def within(self, low: int, high: int) -> bool:
        return self.whole and low <= self.value <= high


def read_numeral(tokens: Tokens, at: int) -> Numeral | None:
    numeral = _written(tokens, at) or _spoken(tokens, at)
    if tokens[at].word == "point" and tokens.behind(at) not in ("the", "that", "this", "a"):
        numeral = _with_fraction(tokens, Numeral("0", at, spoken=True))
        return numeral if numeral.stop > at else None
    if numeral is None or numeral.ordinal:
        return numeral
    if numeral.whole:
        numeral = _with_fraction(tokens, numeral)
    multiplier = _MULTIPLIERS.get(tokens.ahead(numeral.stop))
    if multiplier and (multiplier == 12 or not (numeral.spoken and numeral.whole)):
        digits = f"{(numeral.value * multiplier).normalize():f}"
        return Numeral(digits, numeral.stop + 1, numeral.spoken)
    return numeral


def next_numeral(tokens: Tokens, at: int) -> Numeral | None:
    """The numeral at `at`, if it carries on from the word before."""
    return read_numeral(tokens, at) if tokens.ahead(at) else None


def _written(tokens: Tokens, at: int) -> Numeral | None:
    digits = tokens[at].word.replace(",", "")
    if not _WRITTEN.fullmatch(digits):
        return None
    ordinal = tokens[at + 1].gap == "" and tokens[at + 1].word in _ORDINAL_ENDINGS
    return Numeral(digits, at + 1 + ordinal, spoken=False, ordinal=ordinal)


def _spoken(tokens: Tokens, at: int) -> Numeral | None:
    first = tokens[at].word
    if first == "a" and tokens.ahead(at + 1) in _MULTIPLIERS:
        first = "one"
    if not first.isalpha() or first == "o" or not _convert(first):
        return None
    words: list[str] = []
    readings: list[Numeral] = []
    for index in range(at, at + _MOST_WORDS):
        word = tokens.ahead(index) if words else first
        if word == "and" and words[-1] in _SCALES:
            words.append(word)
            continue
        if word == "second" and words and tokens.behind(at) == "a":  # "a thirty second wait"
            break
        converted = _convert(" ".join([*words, word])) if word.isalpha() else None
        if converted is None:
            if word in _SCALES:
                return _before_second_number(tokens, readings)
            break
        words.append(word)
        readings.append(Numeral(converted[1], index + 1, True, bool(converted[2])))
        if converted[2] or converted[1] == "0":
            break
    return readings[-1]


def _before_second_number(tokens: Tokens, readings: list[Numeral]) -> Numeral:
    """In "two hundred and three hundred", the "three" belongs to the second number."""
    scaled = [each for each in readings[:-1] if tokens[each.stop - 1].word in _SCALES]
    return (scaled or readings)[-1]


def _with_fraction(tokens: Tokens, numeral: Numeral) -> Numeral:
    at = numeral.stop
    if tokens.says(at, "and a half"):
        return Numeral(f"{numeral.digits}.5", at + 3, numeral.spoken)
    if tokens[at].word != "point":
        return numeral
    at += 1
    decimals = ""
    while len(decimals) < _MOST_WORDS and (word := tokens.ahead(at)) not in ("", *_SCALES):
        if word in ZEROS or tokens.ahead(at + 1) in _SCALES:
            single = _convert("zero" if word in ZEROS else word)
            part = Numeral(single[1], at + 1, spoken=True) if single else None
        else:
            part = _written(tokens, at) or _spoken(tokens, at)
        if part is None or not part.whole:
            break
        decimals, at = decimals + part.digits, part.stop
    return Numeral(f"{numeral.digits}.{decimals}", at, numeral.spoken) if decimals else numeral


@lru_cache(maxsize=8192)
def _convert(words: str) -> re.Match[str] | None:
    # text2num reads "hundreds" as 100, and "seconds" as an ordinal.
    if words.endswith("s") or not words.isascii():
        return None
    return _CONVERTED.fullmatch(alpha2digit(words, "en", 0))
