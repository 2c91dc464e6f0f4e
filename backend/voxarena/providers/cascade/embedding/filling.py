"""Shares out the values in an utterance among a tool's slots."""

import re
from datetime import date

from voxarena.providers.cascade.embedding.mentions import find_mentions
from voxarena.providers.cascade.embedding.slots import Slot
from voxarena.providers.cascade.embedding.words import Mention, content_stems, word_set, words_of

_ORIGIN = word_set("from source origin old current start pickup departure")
_GOAL = word_set("to into destination target new end dropoff arrival")
_LEAD_IN = r"\b(?:{}) (?:(?:my|the|our|a) )?\$?$"


def fill(slots: list[Slot], text: str, today: date, tool: str) -> dict[str, Mention]:
    """By slot name. The surest match is made first, and no words are used twice."""
    offers = [
        (mention.strength + _fit(slot, mention, text) + 0.1 * slot.required, slot, mention)
        for slot in slots
        for mention in find_mentions(slot, text, today, tool)
    ]
    taken: list[tuple[Slot, Mention]] = []
    for score, slot, mention in sorted(offers, key=lambda offer: -offer[0]):
        overlaps = any(mention.start < m.end and m.start < mention.end for _, m in taken)
        full = any(s is slot and (not s.many or m.value == mention.value) for s, m in taken)
        if score > 0 and not overlaps and not full:
            taken.append((slot, mention))
    filled = {}
    for slot in slots:
        if own := sorted((m for s, m in taken if s is slot), key=lambda m: m.start):
            value = [m.value for m in own] if slot.many else own[0].value
            filled[slot.name] = Mention(value, own[0].start, own[-1].end, own[0].strength)
    return filled


def _fit(slot: Slot, mention: Mention, text: str) -> float:
    """What the words on either side say about a value's role."""
    before, after = text[: mention.start].lower(), text[mention.end :]
    fit = 0.0
    if slot.kind in ("number", "code"):
        fit += 1.5 * bool(content_stems(" ".join(words_of(after)[:1])) & content_stems(slot.label))
        fit += 0.5 * bool(
            content_stems(" ".join(words_of(before)[-3:])) & content_stems(slot.about)
        )
    role = set(words_of(slot.label))
    if re.search(_LEAD_IN.format("from|out of"), before):
        fit += 1 if role & _ORIGIN else -1 if role & _GOAL else -0.1
    elif re.search(_LEAD_IN.format("to|into"), before):
        fit += 1 if role & _GOAL else -1 if role & _ORIGIN else 0.1
    if re.search(_LEAD_IN.format("not|instead of|rather than"), before):
        fit -= 3
    elif re.search(r"\w.*\b(?:i mean|make (?:that|it)|actually)\b", before):
        fit += 0.2
    return fit
