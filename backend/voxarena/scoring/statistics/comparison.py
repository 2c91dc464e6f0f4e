"""Two agents, or an agent and its baseline, paired turn by turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from voxarena.core.estimates import ComparedMetric, Comparison, Difference, MinEffects, TurnChange
from voxarena.core.sample import CallSample, Sample, TurnSample
from voxarena.scoring.statistics.alignment import ScriptPair, align, listed, outlines_of
from voxarena.scoring.statistics.contrast import Contrast, PairedTurn, Takes
from voxarena.scoring.statistics.intervals import CONFIDENCE

MIN_CALLS = 2


@dataclass(frozen=True)
class _Figure:
    metric: ComparedMetric
    read: Callable[[CallSample, TurnSample], float | None]
    is_rate: bool = True

    def harm(self, change: float) -> float:
        # Rounded, so that exactly five points is not a hair over five.
        return round(-change if self.is_rate else change, 9)

    def shown(self, value: float) -> float:
        return round(value, 4 if self.is_rate else 1) + 0.0


_TTFA = _Figure("average_ttfa_ms", lambda c, t: t.ttfa_ms if c.trusted else None, is_rate=False)
_PASSES = _Figure("pass_rate", lambda c, t: t.passed if c.trusted or not t.timed else None)
_TOOLS = _Figure("tool_call_accuracy_rate", lambda _, turn: turn.tool_correct)


def compare(
    reference: Sample, candidate: Sample, effects: MinEffects | None = None, *, family: int = 1
) -> Comparison:
    """`family` is how many comparisons are made together, and so share the 5% of error."""
    effects = effects or MinEffects()
    sides = reference.calls, candidate.calls
    pairs, warnings = align(*map(outlines_of, sides))
    paired = {figure: _pair(figure, pairs, *sides) for figure in (_TTFA, _PASSES)}
    if tool_pairs := _with_tools(pairs, *sides):
        paired[_TOOLS] = _pair(_TOOLS, tool_pairs, *sides)
    error = (1 - CONFIDENCE) / (len(paired) * family)
    differences = []
    for figure, turns in paired.items():
        min_effect = effects.rate if figure.is_rate else effects.ms
        found = _difference(figure, turns, candidate.calls, min_effect, error / 2)
        doubt = _too_few(figure, pairs, *sides) or found.not_measured
        differences.append(found.model_copy(update={"not_measured": doubt}))
    methods = set(reference.hallucination_methods), set(candidate.hallucination_methods)
    if all(methods) and methods[0] != methods[1]:
        warnings.append("Only one side was scored by a judge, which can fail more turns.")
    if silent := _silenced(pairs, *sides):
        warnings.append(
            f"Turns that went unanswered more often: {listed(silent)}. An unanswered turn has "
            "no TTFA, and counts against the pass rate."
        )
    return Comparison(
        reference=reference.agent,
        candidate=candidate.agent,
        reference_calls=sum(call.status == "completed" for call in reference.calls),
        candidate_calls=sum(call.status == "completed" for call in candidate.calls),
        confidence=round(1 - error, 5),
        differences=differences,
        warnings=warnings,
    )


def _difference(
    figure: _Figure,
    turns: list[PairedTurn],
    calls: Sequence[CallSample],
    min_effect: float,
    tail: float,
) -> Difference:
    repeated = [turn for turn in turns if turn.repeats >= MIN_CALLS]
    doubt = None if repeated else "No turn has this figure twice on each side."
    if not (turns := repeated or turns):
        return Difference(metric=figure.metric, min_effect=min_effect, not_measured=doubt)
    harmed = [turn for turn in turns if figure.harm(turn.difference) > min_effect]
    harmed.sort(key=lambda turn: -figure.harm(turn.difference))
    change = fmean(turn.difference for turn in turns)
    seen = Difference(
        metric=figure.metric,
        reference=figure.shown(fmean(turn.means[0] for turn in turns)),
        candidate=figure.shown(fmean(turn.means[1] for turn in turns)),
        difference=figure.shown(change),
        min_effect=min_effect,
        paired_turns=len(turns),
        worse_turns=[_change(figure, turn, calls) for turn in harmed],
        not_measured=doubt,
    )
    if not repeated:
        return seen
    contrast = Contrast(turns, tail, is_rate=figure.is_rate)
    low, high = contrast.interval()
    least, most = sorted(map(figure.harm, (low, high)))
    verdict = "worse" if least > 0 else "better" if most < 0 else "cannot_tell"
    return seen.model_copy(
        update={
            "verdict": verdict,
            "regression": verdict == "worse" and figure.harm(change) > min_effect,
            "low": figure.shown(low),
            "high": figure.shown(high),
            "more_calls": contrast.more_calls(min_effect) if verdict == "cannot_tell" else None,
        }
    )


def _change(figure: _Figure, turn: PairedTurn, calls: Sequence[CallSample]) -> TurnChange:
    reference, candidate = map(figure.shown, turn.means)
    worst = max(turn.candidate, key=lambda call: figure.harm(turn.candidate[call]))
    return TurnChange(
        script=turn.script,
        id=turn.id,
        reference=reference,
        candidate=candidate,
        worst_run_id=calls[worst].run_id,
    )


def _pair(
    figure: _Figure,
    pairs: list[ScriptPair],
    reference: Sequence[CallSample],
    candidate: Sequence[CallSample],
) -> list[PairedTurn]:
    before, now = _takes(figure.read, reference), _takes(figure.read, candidate)
    return [
        PairedTurn(pair.candidate, turn, before[pair.reference, turn], now[pair.candidate, turn])
        for pair in pairs
        for turn in pair.turn_ids
        if (pair.reference, turn) in before and (pair.candidate, turn) in now
    ]


def _takes(
    read: Callable[[CallSample, TurnSample], float | None], calls: Sequence[CallSample]
) -> dict[tuple[str, str], Takes]:
    takes: dict[tuple[str, str], Takes] = {}
    for position, call in enumerate(calls):
        for turn in call.turns:
            if (value := read(call, turn)) is not None:
                takes.setdefault((call.script, turn.id), {})[position] = float(value)
    return takes


def _with_tools(pairs: list[ScriptPair], *sides: Sequence[CallSample]) -> list[ScriptPair]:
    """The turns that count on either side, so that a needless new call is seen."""
    before, now = (_takes(lambda _, t: t.counts_for_tool_accuracy or None, side) for side in sides)
    narrowed = [
        ScriptPair(
            pair.reference,
            pair.candidate,
            [
                t
                for t in pair.turn_ids
                if (pair.reference, t) in before or (pair.candidate, t) in now
            ],
        )
        for pair in pairs
    ]
    return [pair for pair in narrowed if pair.turn_ids]


def _silenced(pairs: list[ScriptPair], *sides: Sequence[CallSample]) -> list[str]:
    answers = _pair(_Figure("pass_rate", lambda _, turn: turn.answered), pairs, *sides)
    several = len(pairs) > 1
    return [f"{t.script}/{t.id}" if several else t.id for t in answers if t.difference < 0]


def _too_few(figure: _Figure, pairs: list[ScriptPair], *sides: Sequence[CallSample]) -> str | None:
    if not pairs:
        return "The two sides have no turn in common."
    for pair in pairs:
        before, now = (
            [call for call in side if call.script == script and call.status == "completed"]
            for side, script in zip(sides, (pair.reference, pair.candidate), strict=True)
        )
        kind = "measured calls"
        if figure is _TTFA and min(len(before), len(now)) >= MIN_CALLS:
            before, now = ([call for call in side if call.trusted] for side in (before, now))
            kind = "calls with trustworthy timings"
        if min(len(before), len(now)) < MIN_CALLS:
            which = f" of {pair.candidate}" if len(pairs) > 1 else ""
            return (
                f"It takes {MIN_CALLS} {kind}{which} a side, "
                f"and there are {len(now)} against {len(before)}."
            )
    return None
