"""A tool as the brain sees it, and how well an utterance asks for it."""

import re
from dataclasses import dataclass
from datetime import date

from voxarena.core.agent import ToolDeclaration
from voxarena.providers.cascade.embedding.encoder import embed, likeness
from voxarena.providers.cascade.embedding.filling import fill
from voxarena.providers.cascade.embedding.slots import slots_of
from voxarena.providers.cascade.embedding.words import Mention, content_stems, spaced, word_set
from voxarena.providers.cascade.sentences import split_sentences

_READING_VERBS = word_set("get check list lookup look find search show read view query fetch")
_QUESTION = re.compile(
    r"(?:^|[,.?!] |\b(?:and|so) )(?:what|which|when|where|who|how(?! about)|is|are|do|does|did"
    r"|has|have|am|was)\b|\b(?:tell me|read|list|check|know|show|look up|go through|hear)\b",
    re.IGNORECASE,
)
_STATE_QUESTION = re.compile(
    r"(?:^|[,.?!] )(?:is|are|did|was) (?:the|my|i|all|any)\b[^.?!]*[.?]?$", re.IGNORECASE
)
_COMMAND = re.compile(
    r"(?:^|[,.?!] |\b(?:to|you|and) )(?:(?:please|just|now|great|okay|yes|so|then) )*(\w+)",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"^(?:\w+ ){0,2}(?:nothing|never|not|\w+n't)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    """An utterance, taken as a request for one tool."""

    skill: "Skill"
    mentions: dict[str, Mention]
    score: float


class Skill:
    def __init__(self, tool: ToolDeclaration, uses: list[str]) -> None:
        self.name = tool.name
        self.label = spaced(tool.name)
        self.slots = slots_of(tool)
        verb, _, subject = self.label.partition(" ")
        self.only_reads = verb in _READING_VERBS or self.label.endswith((" status", " info"))
        self.subject = subject if self.only_reads and subject else self.label
        # An embedding is deaf to negation, and would take "Books nothing" for an offer to book.
        purposes = [s for s in split_sentences(tool.description) if s and not _DENIAL.search(s)]
        self._summary = " ".join([f"{self.label}.", *purposes])
        self._wordings = [self.label, *purposes, *uses]
        self._verbs = content_stems(" ".join([self.label, *tool.description.split()[:1]]))
        self._name_words = content_stems(self.subject)
        self._words = content_stems(self._summary)
        self._parameter_words = content_stems(" ".join(slot.about for slot in self.slots))
        for wording in (self._summary, *self._wordings):
            embed(wording)

    def read(self, text: str, today: date) -> Reading:
        mentions = fill(self.slots, text, today, self.label)
        score = self._meaning(text, mentions) + self._overlap(text) + self._evidence(mentions)
        # A question seldom asks for a change, nor a command for a look-up.
        asks = bool(_QUESTION.search(text))
        if asks != self.only_reads:
            score -= 0.14 if asks else 0.05
        if not self.only_reads and self._verbs & content_stems(" ".join(_COMMAND.findall(text))):
            score += 0.12
        if _STATE_QUESTION.search(text):
            score += 0.12 if self.only_reads else -0.5
        return Reading(self, mentions, score)

    def _meaning(self, text: str, mentions: dict[str, Mention]) -> float:
        named = [spaced(str(m.value)) for m in self._sure(mentions, ("enum",))]
        wordings = [*self._wordings, " ".join([self.label, *named])]
        whole = likeness(text, [self._summary]) + likeness(text, wordings)
        # A preamble dilutes the request, which is often one sentence of several.
        parts = [part for part in split_sentences(text)[-4:] if len(content_stems(part)) > 1]
        best_part = max(
            (likeness(p, [self._summary]) + likeness(p, wordings) for p in parts), default=0
        )
        return max(whole, (whole + best_part) / 2) / 2

    def _overlap(self, text: str) -> float:
        said = content_stems(text)
        named = len(said & self._name_words) / max(1, len(self._name_words))
        described = len(said & (self._words | self._parameter_words) - self._name_words)
        return 0.12 * named + 0.03 * min(described, 3)

    def _evidence(self, mentions: dict[str, Mention]) -> float:
        sure = self._sure(mentions, ("enum", "number", "time", "date", "code", "person", "text"))
        missing = sum(slot.required and slot.name not in mentions for slot in self.slots)
        support = sum(0.045 * min(max(mention.strength, 1), 2.9) for mention in sure)
        return min(support, 0.27) - 0.04 * min(missing, 2)

    def _sure(self, mentions: dict[str, Mention], kinds: tuple[str, ...]) -> list[Mention]:
        return [
            mention
            for slot in self.slots
            if slot.kind in kinds and (mention := mentions.get(slot.name))
            if mention.strength >= (1.5 if slot.kind == "text" else 0.6)
        ]
