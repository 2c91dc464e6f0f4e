"""Whether a phrase was said, whatever the case, the punctuation and the form of its numbers."""

from collections.abc import Iterator
from functools import lru_cache

from voxarena.language.quantities import Kind, Quantity, quantities_in
from voxarena.language.tokens import Tokens, plain_punctuation

Term = str | Quantity


class Reading:
    """A text as words and quantities."""

    def __init__(self, text: str) -> None:
        self.tokens = Tokens(text)
        self.terms: list[Term] = []
        self.steps: dict[int, list[tuple[Term, int]]] = {}
        """For each token that can open a term: the terms that it opens, and where they stop."""
        quantities = {quantity.first: quantity for quantity in quantities_in(self.tokens)}
        at = 0
        while at < len(self.tokens):
            quantity = quantities.get(at)
            term, stop = (quantity, quantity.stop) if quantity else (self.tokens[at].word, at + 1)
            self.terms.append(term)
            self.steps[at] = [(term, stop)]
            if quantity:
                self._add_parts(quantity)
            at = stop

    def _add_parts(self, quantity: Quantity) -> None:
        for part in quantity.parts:
            self.steps.setdefault(part.first, []).append((part, part.stop))
        if quantity.parts and quantity.parts[0].first > quantity.first:
            self.steps[quantity.first].append(
                (self.tokens[quantity.first].word, quantity.first + 1)
            )

    @property
    def spelling(self) -> str:
        """Its letters and digits, run together."""
        return "".join(_spelling(term) for term in self.terms)


def contains_phrase(text: str, phrase: str) -> bool:
    """A phrase starts at a word's start, and may end inside one. A number matches whole."""
    wanted, said = Reading(phrase), _read(text)
    if not wanted.terms:
        signs = plain_punctuation(phrase).strip()
        return bool(signs) and signs in plain_punctuation(text)
    places = set(said.steps)
    for index, term in enumerate(wanted.terms):
        is_last = index == len(wanted.terms) - 1
        places = {stop for at in places for stop in _stops(said, at, term, is_last)}
    return bool(places) or _has_same_words(said, wanted) or _has_code(said, wanted)


@lru_cache(maxsize=4)
def _read(text: str) -> Reading:
    """A reply is checked for several phrases in a row."""
    return Reading(text)


def _stops(said: Reading, at: int, wanted: Term, is_last: bool) -> Iterator[int]:
    for term, stop in said.steps.get(at, ()):
        if isinstance(wanted, str):
            if isinstance(term, str):
                if term == wanted or (is_last and term.startswith(wanted)):
                    yield stop
                following = said.tokens[stop]
                if following.gap == "-" and term + following.word == wanted:  # "Wi-Fi"
                    yield stop + 1
            elif is_last and _names_unit(said.tokens.words(at, stop), wanted):
                yield stop
        elif isinstance(term, Quantity) and wanted.could_be(term):
            yield stop
    if isinstance(wanted, Quantity) and wanted.kind is Kind.CODE:
        yield from _spelt_out(said, at, wanted.code)


def _names_unit(words: tuple[str, ...], wanted: str) -> bool:
    """The word "dollar" is in "ten dollars", but "six" is no word of "sixty"."""
    is_letter = len(wanted) == 1 and wanted.isalpha()
    return not is_letter and any(word in (wanted, f"{wanted}s") for word in words)


def _spelt_out(said: Reading, at: int, code: str) -> Iterator[int]:
    """A code split in a way that we did not take for one: "ab 123"."""
    while code and at in said.steps:
        term, at = said.steps[at][0]
        if not code.startswith(_spelling(term)):
            return
        code = code.removeprefix(_spelling(term))
    if not code:
        yield at


def _has_same_words(said: Reading, wanted: Reading) -> bool:
    """Words can read otherwise out of context: "five to ten" is a time only by itself."""
    words = wanted.tokens.words(0, len(wanted.tokens))
    if not all(word.isalpha() for word in words):
        return False
    ends = {stop for steps in said.steps.values() for _, stop in steps}
    return any(
        at + len(words) in ends and said.tokens.words(at, at + len(words)) == words
        for at in said.steps
        if said.tokens[at].word == words[0] and not _is_signed(said.steps[at][0][0])
    )


def _has_code(said: Reading, wanted: Reading) -> bool:
    """The phrase is split where the text is not: "ab 123" in "AB123", "wi-fi" in "wifi"."""
    spelling = wanted.spelling
    is_hyphenated = all(token.gap == "-" for token in list(wanted.tokens)[1:])
    return any(
        (is_hyphenated and term == spelling)
        if isinstance(term, str)
        else (term.kind is Kind.CODE and term.code == spelling)
        for term in said.terms
    )


def _is_signed(term: Term) -> bool:
    return isinstance(term, Quantity) and any(number < 0 for number in term.numbers)


def _spelling(term: Term) -> str:
    return term if isinstance(term, str) else term.code or term.text
