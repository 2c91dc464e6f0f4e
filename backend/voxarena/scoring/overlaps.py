"""Where both sides spoke at once."""

from bisect import bisect_right

from voxarena.audio.speech import join_spans
from voxarena.core.events import Span
from voxarena.core.manifest import Overlap, Speech
from voxarena.scoring.latency import STOPPED_AFTER_MS


def find_overlaps(speech: Speech) -> list[Overlap]:
    """One for each time that a side came in on the other, whatever short pauses follow."""
    callers = join_spans(speech.caller, STOPPED_AFTER_MS)
    agents = join_spans(speech.agent, STOPPED_AFTER_MS)
    both: dict[tuple[Span, Span], Span] = {}
    for start, end in _intersections(speech.caller, speech.agent):
        pair = _around(callers, start), _around(agents, start)
        both[pair] = both.get(pair, (start, end))[0], end
    overlaps = []
    for (caller, agent), (start, end) in both.items():
        first, second = sorted((caller, agent))
        overlaps.append(
            Overlap(
                start_ms=start,
                end_ms=end,
                by="caller" if second is caller else "agent",
                talked_on_ms=round(first[1] - second[0], 1),
            )
        )
    return overlaps


def _around(runs: list[Span], at_ms: float) -> Span:
    return runs[bisect_right(runs, at_ms, key=lambda run: run[0]) - 1]


def _intersections(ours: list[Span], theirs: list[Span]) -> list[Span]:
    found, i, j = [], 0, 0
    while i < len(ours) and j < len(theirs):
        start, end = max(ours[i][0], theirs[j][0]), min(ours[i][1], theirs[j][1])
        if start < end:
            found.append((start, end))
        i, j = (i + 1, j) if ours[i][1] < theirs[j][1] else (i, j + 1)
    return found
