"""Text as words, digits and signs, each with its place in the original."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

# One character for one, so that places in the plain text hold in the original.
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚ʼ′", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("\t\u00a0\u2009\u202f", " ")
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
)
_ISO_SEPARATOR = re.compile(r"(?<=\d{4}-\d\d-\d\d)T(?=\d\d:)")
_LETTERS = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u00ad])*"
_TOKEN = re.compile(
    rf"""
    [1-9]\d{{0,2}}(?:,\d{{3}}){{1,6}}(?!\d)(?:\.\d+)? | \d+(?:\.\d+)* | (?<![\w.])\.\d+
    | (?<![^\W\d_])[ap]\.\ ?m\b
    | {_LETTERS}(?:'(?:t|clock)\b)?
    | (?<=\w)'(?:s|d|m|re|ve|ll)\b
    | [$€£¥₹¢%&°@]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_UNWRITTEN = re.compile(r"[\u0300-\u036f\u00ad]|(?<=^[ap])\. ?")
_SAME_WORD = {"&": "and", "@": "at", "°": "degrees", "oclock": "o'clock"}


class Token(NamedTuple):
    word: str
    """In lower case, without accents."""
    raw: str
    gap: str
    """The spaces and punctuation before it."""
    start: int
    end: int

    @property
    def attached(self) -> bool:
        """No punctuation parts it from the token before."""
        return self.gap == "-" or not self.gap.strip(" ")


_EDGE = Token("", "", "\n", 0, 0)


class Tokens:
    """A text's tokens. Past either end lies an empty one, so rules can look around freely."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tokens: list[Token] = []
        plain = _ISO_SEPARATOR.sub(" ", plain_punctuation(text))
        end = 0
        for found in _TOKEN.finditer(plain):
            gap = plain[end : found.start()]
            self._tokens.append(Token(_fold(found[0]), found[0], gap, *found.span()))
            end = found.end()

    def __len__(self) -> int:
        return len(self._tokens)

    def __iter__(self) -> Iterator[Token]:
        return iter(self._tokens)

    def __getitem__(self, index: int) -> Token:
        return self._tokens[index] if 0 <= index < len(self._tokens) else _EDGE

    def ahead(self, index: int) -> str:
        """The word at `index`, if it carries on from the one before."""
        token = self[index]
        return token.word if token.attached else ""

    def behind(self, index: int) -> str:
        """The word before `index`, if it leads into it."""
        return self[index - 1].word if self[index].attached else ""

    def says(self, index: int, phrase: str) -> bool:
        return all(self.ahead(at) == word for at, word in enumerate(phrase.split(), index))

    def words(self, first: int, stop: int) -> tuple[str, ...]:
        return tuple(token.word for token in self._tokens[max(first, 0) : stop])


def plain_punctuation(text: str) -> str:
    return text.translate(_PLAIN)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _fold(raw: str) -> str:
    word = _UNWRITTEN.sub("", unicodedata.normalize("NFKD", raw).casefold())
    return _SAME_WORD.get(word, word)
