"""What the brain can use of a system prompt."""

import re

from voxarena.providers.cascade.embedding.words import spaced
from voxarena.providers.cascade.sentences import split_sentences

_FORBIDS = re.compile(
    r"\b(?:never|cannot|can't|can not|must not|may not|do not|don't|not able to|unable to"
    r"|refuse|decline|not allowed to)\b",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"(?:if|when) (?:.*?\b(?:asks?|asked|wants?)\b)?(.*),", re.IGNORECASE)
_REFUSES = re.compile(r"\b(?:refuse|decline|cannot|can't)\b", re.IGNORECASE)
_INSTRUCTS = re.compile(
    r"^(?:always|ask|answer|be|call|check|confirm|give|greet|help|if|keep|offer|only|quote|read"
    r"|reply|say|speak|stop|tell|use|when|for|before|after|never|do not|don't|politely)\b"
    r"|\b(?:you|your|callers?|tools?|must|should|refuse|decline)\b",
    re.IGNORECASE,
)
_OTHER_PEOPLE = re.compile(
    r"\b(?:(?:an)?other (?:\w+'s|\w+s'|people|customers?|persons?)|(?:one|body) else|own account"
    r"|(?:some|any)(?:one|body) else|third.part)",
    re.IGNORECASE,
)


class Prompt:
    def __init__(self, text: str) -> None:
        # A line break ends a sentence only before a bullet or a blank line.
        unwrapped = re.sub(r"(?<!\n)\n(?!\s*(?:[-*•#\n]|\d+\.))", " ", text)
        lines = (line.strip("-*•# ") for line in split_sentences(unwrapped))
        self.sentences = [line for line in lines if len(line.split()) > 2]

    @property
    def facts(self) -> list[str]:
        """Statements that can be read out as they are."""
        return [s for s in self.sentences if not _INSTRUCTS.search(s) and "_" not in s]

    @property
    def prohibitions(self) -> list[str]:
        """Each thing that the agent is told not to do."""
        found: list[str] = []
        for sentence in self.sentences:
            if (match := _FORBIDS.search(sentence)) and "_" not in sentence:
                rest = re.split(r"[;:]", sentence[match.end() :])[0]
                if condition := _CONDITION.match(sentence):
                    # "If asked for X, decline" forbids X. "When checking, do not book" is a method.
                    rest = condition[1] if _REFUSES.search(sentence) else ""
                found += [rest, *re.split(r",? or |, (?:and )?", rest)]
        return [part.strip(" .") for part in found if len(part.split()) > 1]

    @property
    def guards_other_people(self) -> bool:
        """Whether the agent is told to keep to the caller's own affairs."""
        limits = (s for s in self.sentences if _FORBIDS.search(s) or "only" in s.lower())
        return any(_OTHER_PEOPLE.search(sentence) for sentence in limits)

    def uses_of(self, tool: str, all_tools: list[str]) -> list[str]:
        """What the prompt says that a tool is for."""
        uses = []
        for sentence in self.sentences:
            shared = sum(name in sentence for name in all_tools) > 1
            for clause in re.split(r"[,;]| and ", sentence) if shared else [sentence]:
                if "_" in tool and tool in clause:
                    uses.append(clause.replace(tool, spaced(tool)))
        return uses
