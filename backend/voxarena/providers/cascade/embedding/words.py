"""English words, as far as the brain needs to know them."""

import re
from dataclasses import dataclass

from pydantic import JsonValue
from text_to_num import alpha2digit


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTION_WORDS = word_set("""
    a about actually after again all also am an and any anything are as at back be been before but
    by can could d did do does for from get give go going got great had has have he hello her here
    hey hi his how i if in instead into is it its just kind know let like ll m many may me mind
    much my need never no not now of off oh ok okay on one only or our out over please re really
    right s she should so some something sorry still such sure t tell than thank thanks that the
    their them then there these they think this those to too up us ve very wait want was we well
    were what when where whether which who why will with would yes you your""")

_NOT_A_NUMBER = re.compile(
    r"\b((?:this|that|which|the|no|new|other|last|next|cheapest|wrong) one\b(?! (?:hundred|thou))"
    r"|(?:a|one) (?:second|moment|more|last|other)\b|first(?=,| of all| though)|a quarter)",
    re.IGNORECASE,
)
_DIGIT_RUN = re.compile(r"(?<![\d$.:,])\d(?:(?:,? |-)(?:\d|oh)\b(?![.:,]\d)){2,}")
_SPELT_LETTERS = re.compile(r"\b[A-Z](?:[ .-]+[A-Z]\b)+\.?(?=[ ,-]*\d)")


@dataclass(frozen=True)
class Mention:
    """A value, and where the caller said it."""

    value: JsonValue
    start: int
    end: int
    strength: float = 1


def with_numerals(text: str) -> str:
    """Numbers as digits, and codes that were spelt out as one word."""
    text = re.sub(r"\b[Aa] (?=hundred|thousand)", "one ", text.replace("’", "'"))
    parts = _NOT_A_NUMBER.split(text)
    parts[::2] = [alpha2digit(part, "en", 0) for part in parts[::2]]
    text = re.sub(r"(\d+) dollars,? (?:and )?(\d\d)\b(?: cents)?", r"$\1.\2", "".join(parts))
    text = _DIGIT_RUN.sub(lambda run: re.sub(r"\D", "", run[0].replace("oh", "0")), text)
    return _SPELT_LETTERS.sub(lambda run: re.sub(r"\W", "", run[0]), text)


def spaced(name: str) -> str:
    """An identifier as words."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", name).lower().split())


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def stem(word: str) -> str:
    word = re.sub(r"(?<=..)ies$", "y", word.lower())
    word = re.sub(r"(?<=..[^s])s$", "", word)
    word = re.sub(r"(?<=.....)ation$", "", word)
    word = re.sub(r"(?<=...)(?:ing|ed|e)$", "", word)
    return re.sub(r"(?<=..)([^\Wsl\d])\1$", r"\1", word)


def content_stems(text: str) -> set[str]:
    return {stem(word) for word in words_of(text) if word not in FUNCTION_WORDS}


def listed(items: list[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
