"""Values that are words: one of an enum's, a name, or free text."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from pydantic import JsonValue

from voxarena.providers.cascade.embedding.encoder import likeness
from voxarena.providers.cascade.embedding.slots import Slot
from voxarena.providers.cascade.embedding.when import MONTHS, WEEKDAYS
from voxarena.providers.cascade.embedding.words import (
    FUNCTION_WORDS,
    Mention,
    spaced,
    stem,
    with_numerals,
    words_of,
)

_MISHEARD = 0.8
_SYNONYM = 0.5
_NAME = re.compile(
    r"(?i:(name is|name's|name of|name|under|this is|i'm|i am|it's)"
    r"|\b(?:for|to|with|pay|send|call))"
    r",? ((?:(?:Dr|Mr|Ms|Mrs)\.? )?[A-Z][\w'-]+(?: [A-Z][\w'-]+){0,2})"
)
_PROSE = re.compile(r"\b(?:saying|that says|say that|because|them that|note that),? (.+)", re.I)
_LONGEST_PHRASE = 4
_MOST_PHRASES = 40


def find_choices(slot: Slot, text: str, tool_words: set[str]) -> Iterator[Mention]:
    found = list(_spoken(slot.choices, text))
    yield from found
    if any(mention.strength >= 2 for mention in found):
        return
    # No value was named, so a synonym may have been: "wine" for "drinks".
    for phrase, start, end in _content_phrases(text, 2):
        if {stem(word) for word in words_of(phrase)} <= tool_words:
            continue
        scores = [likeness(phrase, [spaced(str(choice))]) for choice in slot.choices]
        best = max(scores)
        choice = slot.choices[scores.index(best)]
        if str(choice).lower() not in WEEKDAYS and best >= _SYNONYM:
            yield Mention(choice, start, end, best)


def find_examples(slot: Slot, text: str) -> Iterator[Mention]:
    return (each for each in _spoken(list(slot.examples), text) if each.strength >= 1.5)


def find_names(text: str) -> Iterator[Mention]:
    for match in _NAME.finditer(text):
        name = match[2].removesuffix("'s")
        if name.split()[0].lower() not in (*WEEKDAYS, *MONTHS, *FUNCTION_WORDS):
            yield Mention(name, *match.span(2), 3 if match[1] else 1.2)
    lower = re.search(r"(?:name is|the name(?: of)?|under) ([a-z]+)\b", text)
    if lower and lower[1] not in (*FUNCTION_WORDS, "name"):
        yield Mention(lower[1].title(), *lower.span(1), 1)


def find_prose(text: str) -> Mention:
    match = _PROSE.search(text)
    return Mention((match[1] if match else text).strip(" ."), 0, 0, 0.2)


def find_phrases(slot: Slot, text: str, tool_words: set[str]) -> Iterator[Mention]:
    """Runs of words that the tool's own wording does not explain, by how they suit the slot."""
    yield from find_examples(slot, text)
    for phrase, start, end in _content_phrases(text, _LONGEST_PHRASE):
        words = words_of(phrase)
        stems = [stem(word) for word in words]
        if stems[0] in tool_words or set(words) & {*WEEKDAYS, "today", "tomorrow", "tonight"}:
            continue
        if stems[-1] in tool_words and words[-1] not in words_of(slot.label):
            continue
        if set(words) <= set(words_of(slot.label)):
            continue
        proper = start > 0 and phrase.istitle() and text[start - 2] not in ".?!"
        fit = likeness(phrase, [slot.label, slot.about, *slot.examples])
        score = fit + 0.12 * len(words) + 0.3 * proper + 0.2 * (start > 12)
        if score > (0.4 if slot.required else 0.8):
            yield Mention(phrase, start, end, min(score, 1.4))


def _spoken(values: list[JsonValue], text: str) -> Iterator[Mention]:
    tokens = list(re.finditer(r"[^\W_]+", text))
    stems = [stem(token[0]) for token in tokens]
    wordings = [[stem(w) for w in words_of(with_numerals(spaced(str(v))))] for v in values]
    for value, wording in zip(values, wordings, strict=True):
        whole = "".join(wording)
        own = set(wording).difference(*(other for other in wordings if other is not wording))
        for first in range(len(tokens)):
            for last in range(first, min(len(tokens), first + len(wording) + 1)):
                said, word = "".join(stems[first : last + 1]), tokens[first][0].lower()
                if said == whole:
                    # "On" is as often a preposition, so "off" outranks it.
                    strength = 1.8 if word == "on" else 2 + 0.3 * len(wording)
                elif word in FUNCTION_WORDS or said.isdigit():
                    continue
                elif len(said) > 3 and SequenceMatcher(None, said, whole).ratio() >= _MISHEARD:
                    strength = 1.5
                elif said in own:
                    strength = 1.2
                else:
                    continue
                yield Mention(value, tokens[first].start(), tokens[last].end(), strength)


def _content_phrases(text: str, longest: int) -> list[tuple[str, int, int]]:
    tokens = list(re.finditer(r"[^\W_]+", text))
    phrases = []
    for index, first in enumerate(tokens):
        for last in tokens[index : index + longest]:
            phrase = text[first.start() : last.end()]
            if last[0].lower() in FUNCTION_WORDS or re.search(r"[,.?!$]", phrase):
                break
            if not last[0].isdigit():
                phrases.append((phrase, first.start(), last.end()))
    return phrases[:_MOST_PHRASES]
