"""Arguments that the caller left out because they are already known."""

import re
from datetime import date

from pydantic import JsonValue

from voxarena.providers.cascade.base_brain import AgentSaid, CallerSaid, History, ToolRequest
from voxarena.providers.cascade.embedding.mentions import find_mentions
from voxarena.providers.cascade.embedding.skills import Reading, Skill
from voxarena.providers.cascade.embedding.slots import Slot
from voxarena.providers.cascade.embedding.words import content_stems, with_numerals

_REFERS_BACK = re.compile(r"\b(?:it|that|them|those|there|then|same|again)\b", re.IGNORECASE)


class Memory:
    def __init__(self, history: History, prompt: list[str], today: date) -> None:
        self._replies = [said for said in reversed(history) if isinstance(said, AgentSaid)]
        heard = [said.text for said in reversed(history[:-1]) if isinstance(said, CallerSaid)]
        self._statements = [*heard, *prompt]
        self._today = today

    @property
    def last_words(self) -> str:
        return next((said.text for said in self._replies if said.text), "")

    @property
    def last_request(self) -> ToolRequest | None:
        calls = (said.calls[-1] for said in self._replies if said.calls)
        return next((ToolRequest(call.name, call.args) for call in calls), None)

    def complete(
        self, reading: Reading, text: str, carried: dict[str, JsonValue]
    ) -> tuple[ToolRequest, list[Slot]]:
        """The call, and the required slots that it still lacks."""
        args = carried | {name: mention.value for name, mention in reading.mentions.items()}
        refers_back = bool(_REFERS_BACK.search(text))
        missing = []
        for slot in reading.skill.slots:
            mention = reading.mentions.get(slot.name)
            guessed = mention and mention.strength < 0.8 and slot.kind in ("text", "enum")
            if (slot.required and slot.name not in args) or (guessed and refers_back):
                known = self._recall(slot, reading.skill, refers_back)
                if known is not None:
                    args[slot.name] = known
                elif slot.name not in args:
                    missing.append(slot)
        return ToolRequest(reading.skill.name, args), missing

    def _recall(self, slot: Slot, skill: Skill, refers_back: bool) -> JsonValue:
        identifies = slot.kind in ("code", "person", "email")
        for said in self._replies:
            for call in reversed(said.calls):
                # A second booking is not a copy of the first.
                if call.name == skill.name and not (skill.only_reads or refers_back or identifies):
                    continue
                for record in (call.args, said.results.get(call.call_id)):
                    value = record.get(slot.name) if isinstance(record, dict) else None
                    if value is not None and (not slot.choices or value in slot.choices):
                        return value
        for statement in self._statements if identifies else []:
            if content_stems(statement) & content_stems(slot.label):
                for mention in find_mentions(
                    slot, with_numerals(statement), self._today, skill.label
                ):
                    return mention.value
        default: JsonValue = slot.schema.get("default")
        return default
