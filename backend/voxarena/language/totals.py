"""The sums that a call makes sense of.

Only a few sums are offered for each reply. With every subset of a menu, nearly any price
would be somebody's total.
"""

from collections import defaultdict, deque
from decimal import ROUND_HALF_UP, Decimal
from itertools import accumulate, combinations, islice
from typing import NamedTuple

from pydantic import JsonValue

from voxarena.language.facts import Facts
from voxarena.language.fields import MEASURE_KEYS, MONEY_KEYS, as_text, key_words, walk
from voxarena.language.quantities import Kind, Quantity, find_quantities, quantities_in
from voxarena.language.tokens import Tokens, word_set
from voxarena.language.vocabulary import is_countable

_NAME_KEYS = word_set("name item title dish product plan merchant label")
_NOT_NAMES = word_set("month menu about just")
_REMOVALS = word_set("cancel remove drop skip instead without forget no")
_ARITHMETIC = word_set(
    "total altogether together come comes came leave leaves left remaining new now after "
    "more less cheaper extra difference save saves saving each plus be makes bring brings spent"
)
_YEARLY = word_set("year yearly annual annually")
_RECENT = 8


class _Item(NamedTuple):
    name: frozenset[str]
    price: Decimal


class Bill:
    def __init__(self) -> None:
        self._named: dict[str, deque[_Item]] = defaultdict(lambda: deque(maxlen=_RECENT))
        self._order: dict[_Item, Decimal] = {}
        self._order_total = Decimal(0)
        self._last_asked: list[Decimal] = []
        self._last_offered: list[Decimal] = []
        self._caller_values: list[Quantity] = []
        self._recent_amounts: deque[Decimal] = deque(maxlen=3)
        self._list_totals: set[Decimal] = set()

    def add_price_list(self, tokens: Tokens, quantities: list[Quantity]) -> None:
        """Each price goes to the words before it: "the salmon is $24"."""
        start = 0
        for price in (each for each in quantities if each.kind is Kind.PRICE):
            name: list[str] = []
            for at in range(price.first - 1, max(start, price.first - _RECENT) - 1, -1):
                if is_countable(tokens[at].word):
                    name.append(tokens[at].word)
                if name and not tokens[at].attached:
                    break
            self._add_item(" ".join(name), price.numbers[0])
            start = price.stop

    def add_json(self, result: JsonValue, echoes: Facts) -> None:
        for _, field in walk(result):
            if isinstance(field, str):
                tokens = Tokens(field)
                found = [each for each in quantities_in(tokens) if not echoes.repeats(each)]
                self.add_price_list(tokens, found)
            elif isinstance(field, dict):
                names = [as_text(value) for k, value in field.items() if key_words(k) & _NAME_KEYS]
                for key, amount in _amounts(field, echoes).items():
                    is_money = key_words(key) & MONEY_KEYS
                    self._add_item(names[0] if names and is_money else key, amount)
                    if "balance" in key_words(key):
                        self._recent_amounts.append(amount)
            elif isinstance(field, list):
                self._add_columns([row for row in field if isinstance(row, dict)], echoes)

    def hear_caller(self, tokens: Tokens, quantities: list[Quantity]) -> None:
        mentions = self._mentions(tokens, quantities)
        for item, count, at in mentions:
            self._order_total -= self._order.pop(item, 0)
            if _REMOVALS.isdisjoint(tokens.words(at - 3, at)):
                self._order[item] = item.price * count
                self._order_total += item.price * count
        self._last_asked = [item.price * count for item, count, _ in mentions]
        self._caller_values = quantities[-3:]

    def totals_for_reply(
        self, tokens: Tokens, quantities: list[Quantity], supported: list[Quantity]
    ) -> set[Decimal]:
        named = {item: item.price * count for item, count, _ in self._mentions(tokens, quantities)}
        offered = list(named.values())
        prices = [abs(each.numbers[0]) for each in supported if each.kind is Kind.PRICE]
        latest = islice(reversed(self._order.values()), _RECENT)
        totals = {*accumulate(latest), self._order_total, *offered, *self._last_asked}
        for costs in (offered, prices, self._last_asked, self._last_offered):
            totals.add(sum(costs, Decimal(0)))
        added = sum(cost for item, cost in named.items() if item not in self._order)
        totals.add(self._order_total + added)
        if not _ARITHMETIC.isdisjoint(token.word for token in tokens):
            totals |= self._list_totals | self._worked_out(prices[-3:], supported[-4:])
        words = {token.word for token in tokens}
        if len(offered) == 2 and "than" in words:
            totals.add(abs(offered[0] - offered[1]))
        if words & _YEARLY:
            in_play = prices or offered or self._last_offered
            totals.update(cost * 12 for cost in in_play[-3:])
        if "split" in words:
            shares = [q.numbers[0] for q in supported[-3:] if q.kind is Kind.NUMBER]
            totals.update(_to_cents(self._order_total / share) for share in shares if share)
        self._last_offered = offered or self._last_offered
        return totals - {Decimal(0)}

    def _worked_out(self, prices: list[Decimal], stated: list[Quantity]) -> set[Decimal]:
        """One step from the values in play: a difference, a multiple or a percentage."""
        values = [each for each in (*stated, *self._caller_values) if each.numbers]
        amounts = {each.numbers[0] for each in values if each.kind is Kind.PRICE} | set(prices)
        results = {abs(a - b) for a, b in combinations(amounts | set(self._last_asked[-2:]), 2)}
        for balance in self._recent_amounts:
            results.update(balance + sign * amount for amount in amounts for sign in (1, -1))
        for value in values:
            factor = value.numbers[0]
            if value.kind is Kind.NUMBER and not value.times:
                results.update(price * factor for price in prices)
            elif value.kind is Kind.PERCENT:
                for base in {*prices, self._order_total}:
                    share = _to_cents(base * factor / 100)
                    results.update({share, base + share, base - share})
        return results

    def _add_columns(self, rows: list[dict[str, JsonValue]], echoes: Facts) -> None:
        sums: dict[tuple[str, bool], Decimal] = defaultdict(Decimal)
        for row in rows:
            for key, amount in _amounts(row, echoes).items():
                if key_words(key) & MONEY_KEYS:
                    sums[key, amount < 0] += amount
        self._list_totals.update(abs(total) for total in sums.values())

    def _add_item(self, name: str, price: Decimal) -> None:
        words = {token.word for token in Tokens(name) if is_countable(token.word)}
        item = _Item(frozenset(map(_stem, words - _NOT_NAMES - MONEY_KEYS)), abs(price))
        for word in item.name:
            if item not in self._named[word]:
                self._named[word].append(item)

    def _mentions(
        self, tokens: Tokens, quantities: list[Quantity]
    ) -> list[tuple[_Item, Decimal, int]]:
        """The items that a text names, each with how many and where."""
        counts = {q.stop: q.numbers[0] for q in quantities if q.kind is Kind.NUMBER and not q.times}
        mentions = []
        at = 0
        while at < len(tokens):
            candidates = self._named.get(_stem(tokens[at].word), ())
            lengths = {item: _name_length(tokens, at, item) for item in reversed(candidates)}
            if not lengths:
                at += 1
                continue
            item = max(lengths, key=lambda each: (lengths[each], -len(each.name)))
            count = Decimal(1)
            for place in range(at, at - 4, -1):  # "two of the", "three orders of"
                if place in counts:
                    count = counts[place]
                    break
                if tokens.behind(place) in ("", "and", "a", "an", "for", "with", "plus"):
                    break
            mentions.append((item, count, at))
            at += lengths[item]
        return mentions


def _name_length(tokens: Tokens, at: int, item: _Item) -> int:
    length = 1
    for offset in range(1, _RECENT):
        word = tokens.ahead(at + offset)
        if _stem(word) in item.name:
            length = offset + 1
        elif word not in ("and", "of", "with"):
            break
    return length


def _amounts(record: dict[str, JsonValue], echoes: Facts) -> dict[str, Decimal]:
    amounts = {}
    for key, value in record.items():
        words, text = key_words(key), as_text(value)
        found = find_quantities(text) if words & MONEY_KEYS or not words & MEASURE_KEYS else []
        is_amount = found and found[0].text == text and found[0].kind in (Kind.NUMBER, Kind.PRICE)
        if is_amount and not echoes.repeats(found[0], key):
            amounts[key] = found[0].numbers[0] / (100 if "cents" in words else 1)
    return amounts


def _to_cents(amount: Decimal) -> Decimal:
    return (amount * 100).to_integral_value(ROUND_HALF_UP) / 100


def _stem(word: str) -> str:
    return word.removesuffix("s").removesuffix("e")
