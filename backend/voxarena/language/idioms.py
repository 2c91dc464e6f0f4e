"""Number words that state no fact: "one moment", "first of all", "1." in a list."""

import re

from voxarena.language.quantities import Kind, Quantity
from voxarena.language.tokens import Tokens, word_set
from voxarena.language.vocabulary import PLURAL_UNITS, UNITS

_MEASURES = UNITS | PLURAL_UNITS | word_set("business working people guests")
_WAITS = word_set("second seconds sec minute")
_PLACES = word_set("floor street avenue")
_ABOUT_THE_TALK = word_set("digit digits thing things question questions thanks apologies")
_SURE = word_set("sure certain right correct agree positive")
_LIST_LABELS = word_set("option step")
_EMERGENCY = word_set("911 999 112")
_LIST_OPENING = re.compile(r"[:—]|[.?!]\s|\s-\s")
_LIST_SEPARATOR = re.compile(r"[,;]\s+(?:and |or )?| and | or ")
_SENTENCE_END = re.compile(r"[.?!](?:\s|$)")
_LIST_ITEM = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s", re.MULTILINE)
_LOOK_AHEAD_CHARS = 600


def is_claim(tokens: Tokens, quantity: Quantity) -> bool:
    before, after = tokens.behind(quantity.first), tokens.ahead(quantity.stop)
    number = quantity.numbers[0] if quantity.numbers else None
    if quantity.kind is Kind.ORDINAL:
        is_date = quantity.is_day and (before == "the" or not tokens[quantity.first].raw.istitle())
        return is_date or after in _PLACES or (number or 0) > 10 or _is_dated(tokens, quantity)
    if quantity.kind is Kind.PERCENT:
        return not (number == 100 and after in _SURE)
    if quantity.code in _EMERGENCY and before in ("call", "dial"):
        return False
    if quantity.kind is not Kind.NUMBER or number is None:
        return True
    if is_list_number(tokens, quantity) or after in _ABOUT_THE_TALK or before in _LIST_LABELS:
        return False
    if quantity.text.lower() == "one":
        is_measure = after in _MEASURES and after not in _WAITS
        return is_measure or quantity.is_day or (is_hour(tokens, quantity) and after != "of")
    if number == 2 and (before in ("or", "the", "those", "these") or after in _WAITS):
        return before == "or" and tokens[quantity.first - 2].word not in _MEASURES | {
            "one",
            "moment",
        }
    return not (_is_round_the_clock(tokens, quantity) or _counts_a_list(tokens, quantity))


def is_hour(tokens: Tokens, quantity: Quantity) -> bool:
    """Whether a bare number is said as a time: "at nine"."""
    return bool(quantity.times) and tokens.behind(quantity.first) in ("at", "until", "till")


def is_thing(word: str) -> bool:
    """Whether a number before this word counts things that could be listed."""
    return bool(word) and word not in _MEASURES


def is_list_number(tokens: Tokens, quantity: Quantity) -> bool:
    if quantity.kind is not Kind.NUMBER or not 0 < quantity.numbers[0] <= 20:
        return False
    gap, following = tokens[quantity.first].gap, tokens[quantity.stop]
    opens_line = quantity.first == 0 or "\n" in gap
    if not following.word or quantity.stop > quantity.first + 1 or not quantity.code:
        return False
    if following.gap.startswith(")"):
        return True
    opens_item = (
        opens_line or any(mark in gap for mark in ".;") or (":" in gap and quantity.code == "1")
    )
    marks = (".", ":", ",") if quantity.text.isalpha() else (".", ":")
    return opens_item and following.gap.startswith(marks)


def _is_dated(tokens: Tokens, quantity: Quantity) -> bool:
    """A day with its month, or "on the third"."""
    on_the = tokens.words(quantity.first - 2, quantity.first) == ("on", "the")
    is_bare = not quantity.counts and tokens.ahead(quantity.stop) != "one"
    return (quantity.is_day and bool(tokens.behind(quantity.first))) or (on_the and is_bare)


def _is_round_the_clock(tokens: Tokens, quantity: Quantity) -> bool:
    """In "24/7" and "seven days a week", the 7 only means every day."""
    is_daily = tokens[quantity.first - 1].word == "24" or tokens.says(quantity.stop, "days a week")
    return quantity.code == "7" and is_daily


def _counts_a_list(tokens: Tokens, quantity: Quantity) -> bool:
    """Whether the reply goes on to list that many things."""
    size = quantity.numbers[0]
    if not 1 < size <= 12 or (quantity.counts and not is_thing(quantity.counts)):
        return False
    rest = tokens.text[quantity.end : quantity.end + _LOOK_AHEAD_CHARS]
    if len(_LIST_ITEM.findall(rest)) == size:
        return True
    opening = _LIST_OPENING.search(rest)
    if opening is None or (not quantity.counts and opening[0] != ":"):
        opening = re.search(", ", rest) if quantity.counts else None
    if opening is None:
        return False
    listed = _SENTENCE_END.split(rest[opening.end() :], maxsplit=1)[0]
    commas = len(re.findall(r"[,;]\s", listed))
    # "Fish and chips" is one item, so a list with a serial comma is also counted by its commas.
    return size == len(_LIST_SEPARATOR.split(listed)) or (commas > 1 and size == commas + 1)
