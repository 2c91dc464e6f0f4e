"""Which turns of two sets of calls are the same turn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from voxarena.core.sample import CallSample

Outlines = Mapping[str, Mapping[str, str]]
"""By script, then by turn id, in order: the turn's fingerprint."""

_MOST_NAMED = 10


@dataclass(frozen=True)
class ScriptPair:
    reference: str
    candidate: str
    turn_ids: list[str]


def outlines_of(calls: Iterable[CallSample]) -> Outlines:
    return {call.script: {t.paired_as: t.fingerprint for t in call.turns} for call in calls}


def align(reference: Outlines, candidate: Outlines) -> tuple[list[ScriptPair], list[str]]:
    """The turns with the same id and fingerprint, and a warning for all that is left out."""
    partners = _partners(reference, candidate)
    pairs, warnings = [], []
    if new := [name for name in candidate if name not in partners]:
        warnings.append(f"Scripts that are new, and not compared: {listed(new)}.")
    if gone := [name for name in reference if name not in partners.values()]:
        warnings.append(f"Scripts that were not called this time: {listed(gone)}.")
    for name, partner in partners.items():
        before, now = reference[partner], candidate[name]
        same = [turn for turn in now if before.get(turn) == now[turn]]
        left_out = {
            "changed": [turn for turn in now if turn in before and before[turn] != now[turn]],
            "new": [turn for turn in now if turn not in before],
            "gone": [turn for turn in before if turn not in now],
        }
        notes = [f"{label}: {listed(turns)}" for label, turns in left_out.items() if turns]
        if same != [turn for turn in before if now.get(turn) == before[turn]]:
            notes.append("in another order")
        if notes:
            warnings.append(
                f"The script {name} is different ({'; '.join(notes)}). Turns are aligned by id, "
                f"and the {len(same)} of {len(now)} that are unchanged are compared."
            )
        if same:
            pairs.append(ScriptPair(partner, name, same))
    return pairs, warnings


def listed(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")


def _partners(reference: Outlines, candidate: Outlines) -> dict[str, str]:
    """By name; a file that was renamed is known by its turns, or by being the only one."""
    if len(reference) == len(candidate) == 1:
        return dict(zip(candidate, reference, strict=True))
    partners = {name: name for name in candidate if name in reference}
    for name in (name for name in candidate if name not in reference):
        free = (other for other in reference if other not in partners.values())
        if twin := next((other for other in free if reference[other] == candidate[name]), None):
            partners[name] = twin
    return partners
