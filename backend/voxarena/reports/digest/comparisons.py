"""A comparison as a table. The verdicts and intervals are the comparison's own."""

from voxarena.core.estimates import Comparison, Difference
from voxarena.core.gates import COMPARED
from voxarena.reports.digest.cells import Cell, Table, plural
from voxarena.reports.wording import NOT_MEASURED, ms, percent

_NAMED_TURNS = 5


def comparison_table(comparison: Comparison, candidate: str, reference: str) -> Table:
    calls = (
        f"{plural(comparison.candidate_calls, 'measured call')} against "
        f"{comparison.reference_calls}, paired turn by turn."
    )
    level = f"Each interval is at {comparison.confidence:.1%}."
    return Table(
        f"{candidate} against {reference}",
        ["Figure", reference, candidate, "Difference", "Verdict", "Worst turns"],
        [_row(each) for each in comparison.differences],
        " ".join([calls, level, *comparison.warnings]),
    )


def _row(change: Difference) -> list[Cell]:
    is_time = change.metric.endswith("_ms")
    show = ms if is_time else percent

    def signed(value: float | None) -> str:
        if value is None:
            return NOT_MEASURED
        return f"{value:+,.0f} ms" if is_time else f"{100 * value:+.1f} points"

    bounded = change.low is not None and change.high is not None
    worst = change.worse_turns
    names = ", ".join(turn.id for turn in worst[:_NAMED_TURNS])
    label = COMPARED[change.metric]
    return [
        Cell(label[0].upper() + label[1:]),
        Cell(show(change.reference)),
        Cell(show(change.candidate)),
        Cell(
            signed(change.difference),
            f"{signed(change.low)} to {signed(change.high)}" if bounded else "",
        ),
        _verdict(change),
        Cell(
            names,
            f"and {len(worst) - _NAMED_TURNS} more" if len(worst) > _NAMED_TURNS else "",
            turn=(worst[0].worst_run_id, worst[0].id) if worst else None,
        ),
    ]


def _verdict(change: Difference) -> Cell:
    if change.verdict == "worse":
        if change.regression:
            return Cell("Worse", change.not_measured or "", "bad")
        return Cell("Worse", "by less than the minimum that counts", "warn")
    if change.not_measured:
        return Cell("Cannot tell yet", change.not_measured, "warn")
    if change.difference is None:
        return Cell("Not measured", tone="plain")
    if change.verdict == "better":
        return Cell("Better", tone="good")
    if change.more_calls == 0:
        return Cell("Cannot tell yet", "any difference is too small to count", "plain")
    more = f"about {plural(change.more_calls, 'more call')} a side" if change.more_calls else ""
    return Cell("Cannot tell yet", more, "plain")
