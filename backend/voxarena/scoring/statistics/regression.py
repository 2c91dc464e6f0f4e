"""The baseline gate."""

from voxarena.core.estimates import Comparison, Difference, TurnChange
from voxarena.core.gates import BASELINE, COMPARED
from voxarena.core.result import Threshold
from voxarena.scoring.statistics.alignment import listed


def baseline_threshold(comparison: Comparison, *, name_scripts: bool = False) -> Threshold:
    regressions = [each for each in comparison.differences if each.regression]
    doubts: dict[str, list[str]] = {}
    for each in comparison.differences:
        if each.not_measured:
            doubts.setdefault(each.not_measured, []).append(COMPARED[each.metric])
    doubt = " ".join(
        f"Not held against the baseline: {', '.join(labels)}. {why}"
        for why, labels in doubts.items()
    )
    found = [_regression_text(each, name_scripts) for each in regressions]
    return Threshold(
        name=BASELINE,
        required=0,
        actual=None if doubt else len(regressions),
        passed=not doubt and not regressions,
        not_measured=doubt or None,
        detail=" ".join([*found, doubt]).strip() or "No regression against the baseline was found.",
    )


def with_unsettled(comparison: Comparison) -> Comparison:
    """Warns of what looks like a regression, and passes only for want of calls."""
    warnings = list(comparison.warnings)
    for each in comparison.differences:
        is_ms, change = each.metric.endswith("_ms"), each.difference or 0
        harm = change if is_ms else -change
        if each.verdict == "cannot_tell" and not each.not_measured and harm > each.min_effect:
            size = f"{harm:,.0f} ms" if is_ms else f"{100 * harm:.1f} points"
            warnings.append(
                f"The {COMPARED[each.metric]} looks {size} worse than the baseline, but so few "
                "calls cannot tell, and it does not fail the gate. Place more on each side."
            )
    return comparison.model_copy(update={"warnings": warnings})


def _regression_text(found: Difference, name_scripts: bool) -> str:
    scale, unit, mark = (1, "ms", " ms") if found.metric.endswith("_ms") else (100, "points", "%")
    change, low, high = (scale * (each or 0) for each in (found.difference, found.low, found.high))

    def turn_text(turn: TurnChange) -> str:
        name = f"{turn.script}/{turn.id}" if name_scripts else turn.id
        return f"{name} ({scale * turn.reference:,.0f} to {scale * turn.candidate:,.0f}{mark})"

    return (
        f"Regression in {COMPARED[found.metric]}: {change:+,.1f} {unit} against the baseline "
        f"({low:+,.1f} to {high:+,.1f}). Turns: {listed([*map(turn_text, found.worse_turns)])}."
    )
