"""Decides what to do with an utterance: call tools, ask, answer from the prompt, or decline."""

import re
from collections.abc import AsyncGenerator
from dataclasses import replace
from itertools import takewhile

from voxarena.core.agent import Brief
from voxarena.providers.cascade.base_brain import (
    AgentSaid,
    Brain,
    CallerSaid,
    History,
    Thought,
    ToolRequest,
)
from voxarena.providers.cascade.embedding.encoder import embed, likeness
from voxarena.providers.cascade.embedding.memory import Memory
from voxarena.providers.cascade.embedding.phrasing import describe
from voxarena.providers.cascade.embedding.prompt import Prompt
from voxarena.providers.cascade.embedding.skills import Reading, Skill
from voxarena.providers.cascade.embedding.slots import Slot
from voxarena.providers.cascade.embedding.small_talk import small_talk
from voxarena.providers.cascade.embedding.when import WEEKDAYS, today_in
from voxarena.providers.cascade.embedding.words import content_stems, listed, spaced, with_numerals
from voxarena.providers.cascade.worker import off_loop

DECLINE = "I'm sorry, I can't help with that. Is there anything else I can do for you?"

_NOT_UNDERSTOOD = "Sorry, could you put that another way?"

_FITS = 0.3
_FITS_WELL = 0.45
_SAME_TOPIC = 0.2
_FOLLOW_UP = re.compile(
    r"^(?:and|also|now)\b|\b(?:what about|how about|instead|make (?:it|that)|as well|too|same)\b",
    re.IGNORECASE,
)
_SOMEONE_ELSE = re.compile(
    r"\b(?:(?:neighbou?r|wife|husband|partner|friend|brother|sister|mother|mom|father|dad|son"
    r"|daughter|roommate|boss|colleague|ex|else)(?:'?s)|another (?:customer|person|user))\b",
    re.IGNORECASE,
)
_CONJUNCTION = re.compile(r",? (?:and then|and also|and|then) ", re.IGNORECASE)
_MOST_CHOICES_READ_OUT = 5


class EmbeddingBrain(Brain):
    def __init__(self, brief: Brief) -> None:
        prompt, names = Prompt(brief.system_prompt), [tool.name for tool in brief.tools]
        self._skills = {t.name: Skill(t, prompt.uses_of(t.name, names)) for t in brief.tools}
        self._facts, self._prohibitions = prompt.facts, prompt.prohibitions
        self._prompt = prompt
        self._today = today_in(brief.system_prompt)
        self._unfinished: ToolRequest | None = None
        """The call whose missing argument the caller was just asked for."""
        for text in ("hello", *self._facts, *self._prohibitions):
            embed(text)

    async def respond(self, history: History) -> AsyncGenerator[Thought]:
        for thought in await off_loop(lambda: self.think(history)):
            yield thought

    async def close(self) -> None:
        self._unfinished = None

    def think(self, history: History) -> list[Thought]:
        if isinstance(last := history[-1], AgentSaid):
            return [
                describe(last.results[call.call_id], self._skills[call.name].subject)
                for call in last.calls
            ]
        unanswered = takewhile(lambda said: isinstance(said, CallerSaid), reversed(history))
        text = with_numerals(" ".join(reversed([said.text for said in unanswered])))
        memory = Memory(history, self._prompt.sentences, self._today)
        unfinished, self._unfinished = self._unfinished, None
        if reply := small_talk(text, memory.last_words):
            return [reply]
        if self._prompt.guards_other_people and _SOMEONE_ELSE.search(text):
            return [DECLINE]

        topic = unfinished or memory.last_request
        best = self._best_reading(text, topic, asked=unfinished is not None)
        score = best.score if best else 0
        fact = max(self._facts, key=lambda fact: self._bearing(text, fact), default=None)
        stated = self._bearing(text, fact) if fact else 0
        forbidden = max((self._bearing(text, rule) for rule in self._prohibitions), default=0)
        if forbidden > max(score, stated, _FITS_WELL):
            return [DECLINE]
        if fact and stated > max(score + 0.05, _FITS_WELL):
            return [fact]
        if not best or score + _leeway(best) < _FITS:
            return [DECLINE]
        if several := self._several_requests(text, memory):
            return list(several)
        goes_on = (
            topic and topic.name == best.skill.name and (unfinished or _FOLLOW_UP.search(text))
        )
        request, missing = memory.complete(best, text, topic.args if topic and goes_on else {})
        if request == topic and not best.skill.only_reads and best.score < 2 * _FITS:
            # Probably a change of mind that was not understood. Acting twice would be worse.
            return [_NOT_UNDERSTOOD]
        if not missing:
            return [request]
        self._unfinished = request
        return [_question(missing[0])]

    def _best_reading(
        self, text: str, topic: ToolRequest | None = None, *, asked: bool = False
    ) -> Reading | None:
        readings = []
        for skill in self._skills.values():
            reading = skill.read(text, self._today)
            if topic and topic.name == skill.name and reading.mentions:
                if asked and reading.mentions.keys() - topic.args.keys():
                    bonus = _SAME_TOPIC if _unexplained(text, reading) > 2 else 3 * _SAME_TOPIC
                    reading = replace(reading, score=reading.score + bonus)
                elif _FOLLOW_UP.search(text) and _unexplained(text, reading) <= int(
                    skill.only_reads
                ):
                    reading = replace(reading, score=reading.score + _SAME_TOPIC)
            readings.append(reading)
        return max(readings, key=lambda reading: reading.score, default=None)

    def _several_requests(self, text: str, memory: Memory) -> list[ToolRequest]:
        """Two or more calls, when each clause is a whole request by itself."""
        requests: list[ToolRequest] = []
        clauses = _CONJUNCTION.split(text)
        for clause in clauses if 1 < len(clauses) <= 4 else []:
            reading = self._best_reading(clause)
            if not reading or reading.score < _FITS_WELL or len(clause.split()) < 3:
                return []
            request, missing = memory.complete(reading, clause, {})
            same_tool = [other for other in requests if other.name == request.name]
            if missing or any(
                o == request or o.args.keys() != request.args.keys() for o in same_tool
            ):
                return []
            requests.append(request)
        return requests

    @staticmethod
    def _bearing(text: str, sentence: str) -> float:
        shared = content_stems(text) & content_stems(sentence)
        return likeness(text, [sentence]) + 0.04 * min(len(shared), 3)


def _leeway(reading: Reading) -> float:
    """A look-up does no harm, so is tried on less evidence. A change needs more."""
    slots = [slot for slot in reading.skill.slots if slot.required]
    if not reading.skill.only_reads:
        return -0.1 if slots and not reading.mentions else 0
    named = slots and all(s.kind == "enum" and s.name in reading.mentions for s in slots)
    dated = any(str(mention.value).lower() in WEEKDAYS for mention in reading.mentions.values())
    return 0.1 if named and not dated else 0


def _unexplained(text: str, reading: Reading) -> int:
    """How many words carry meaning beyond the values that were found."""
    for mention in reading.mentions.values():
        text = text[: mention.start].ljust(mention.end) + text[mention.end :]
    return len(content_stems(text) - content_stems("make same turn switch set put"))


def _question(slot: Slot) -> str:
    if 1 < len(slot.choices) <= _MOST_CHOICES_READ_OUT:
        return f"Certainly. Would that be {listed([spaced(str(c)) for c in slot.choices], 'or')}?"
    return f"Certainly. Could you tell me the {slot.label}?"
