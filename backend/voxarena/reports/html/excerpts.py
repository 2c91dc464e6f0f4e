"""Which stretches of which calls a report has room for."""

from collections.abc import Sequence

from voxarena.audio.mp3 import mp3_size
from voxarena.core.events import Span
from voxarena.core.manifest import Manifest, TurnResult


def turn_span(turn: TurnResult) -> Span | None:
    if turn.start_ms is None or turn.end_ms is None or turn.end_ms <= turn.start_ms:
        return None
    return (turn.start_ms, turn.end_ms)


def choose_excerpts(manifests: Sequence[Manifest], budget: int) -> dict[str, list[Span]]:
    """By run id. Turns that did not pass, then each call's slowest, then whole calls."""
    calls = [each for each in manifests if each.audio_path and each.duration_ms]
    whole = {call.run_id: [(0.0, call.duration_ms or 0.0)] for call in calls}
    if sum(map(_size, whole.values())) <= budget:
        return whole
    chosen: dict[str, list[Span]] = {call.run_id: [] for call in calls}
    for run_id, span in _telling_turns(calls):
        if (size := _size([span])) <= budget:
            chosen[run_id].append(span)
            budget -= size
    for call in sorted(calls, key=lambda call: call.metrics.pass_rate or 0):
        if (more := _size(whole[call.run_id]) - _size(chosen[call.run_id])) <= budget:
            chosen[call.run_id] = whole[call.run_id]
            budget -= more
    return chosen


def _telling_turns(calls: Sequence[Manifest]) -> list[tuple[str, Span]]:
    """Each call's first failure comes before any call's second, so no call takes all the room."""
    ranked = []
    for call in calls:
        failed = [turn for turn in call.turns if turn.faults or turn.status == "not_measured"]
        passed = [turn for turn in call.turns if turn.evaluation_passed]
        slowest = sorted(passed, key=lambda turn: -(turn.time_to_first_audio_ms or 0))[:1]
        for group, turns in enumerate((failed, slowest)):
            ranked += [
                ((group, place), call.run_id, span)
                for place, span in enumerate(filter(None, map(turn_span, turns)))
            ]
    return [(run_id, span) for _, run_id, span in sorted(ranked, key=lambda each: each[0])]


def _size(spans: list[Span]) -> int:
    return sum(mp3_size(end - start) for start, end in spans)
