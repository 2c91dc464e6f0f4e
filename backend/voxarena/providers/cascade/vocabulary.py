from voxarena.core.agent import ToolDeclaration
from voxarena.providers.cascade.embedding.slots import slots_of
from voxarena.providers.cascade.embedding.when import MONTHS, WEEKDAYS
from voxarena.providers.cascade.embedding.words import spaced


def vocabulary_of(tools: list[ToolDeclaration]) -> str:
    """The tools' own terms, which help recognition tell "suite" from "sweet"."""
    choices = (choice for tool in tools for slot in slots_of(tool) for choice in slot.choices)
    terms = dict.fromkeys(spaced(choice) for choice in choices if isinstance(choice, str))
    unusual = [term for term in terms if term not in (*WEEKDAYS, *MONTHS)]
    return f"We have {', '.join(unusual)}. How can I help you?" if unusual else ""
