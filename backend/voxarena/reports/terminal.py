"""The scored result, as tables."""

from collections.abc import Callable

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from voxarena.core.errors import ExitCode
from voxarena.core.manifest import Manifest, Metrics, TurnResult
from voxarena.core.result import Verdict
from voxarena.reports.screen import Screen, plain
from voxarena.reports.wording import count, dollars, evidence, gate_text, ms, percent

_FIGURES: dict[str, Callable[[Metrics], str]] = {
    "Turns measured": lambda m: f"{m.measured_turns} of {m.total_turns}",
    "Turns passed": lambda m: f"{m.passed_turns} of {m.total_turns}",
    "Time to first audio, mean": lambda m: ms(m.average_ttfa_ms),
    "Time to first audio, p95": lambda m: ms(m.p95_ttfa_ms),
    "Time to answer, median": lambda m: ms(m.p50_time_to_answer_ms),
    "Stop latency, mean": lambda m: ms(m.average_interruption_stop_latency_ms),
    "Cut-ins": lambda m: count(m.cut_in_count),
    "Tool accuracy": lambda m: percent(m.tool_call_accuracy_rate),
    "Hallucinations, by rule": lambda m: count(m.hallucination_count),
    "Cost": lambda m: dollars(m.cost_usd),
}

_OUTCOMES = {
    ExitCode.PASSED: Text("passed", "green"),
    ExitCode.GATE_FAILED: Text("a gate failed", "red"),
    ExitCode.NOT_MEASURED: Text("not measured", "red"),
    ExitCode.INTERRUPTED: Text("cancelled", "yellow"),
}


def show_results(screen: Screen, verdicts: list[Verdict]) -> None:
    for verdict in verdicts:
        if verdict.manifest.metrics.measured_turns:
            screen.print()
            screen.print(_turns_table(verdict.manifest))
    screen.print(_summary_table(verdicts))
    for verdict in verdicts:
        screen.say(Text("Saved:", "dim"), plain(verdict.manifest_path))


def show_problems(screen: Screen, verdicts: list[Verdict]) -> None:
    """Why the exit code is not 0, and what the figures should not be trusted for."""
    for verdict in verdicts:
        manifest = verdict.manifest
        who = f"{manifest.spec.agent.name}: " if len(verdicts) > 1 else ""
        for warning in manifest.warnings:
            screen.warn(who + warning)
        problems = [manifest.error_message] if manifest.error_message else []
        problems += [
            f"Turn {turn.utterance_id}: {row.name} could not be checked. {row.reason}"
            for turn in manifest.turns
            for row in turn.checks
            if row.status == "error"
        ]
        problems += [gate_text(gate) for gate in verdict.thresholds if not gate.passed]
        for problem in problems:
            screen.say(Text("Error:", "red"), plain(who + problem))
    completed = sum(verdict.manifest.status == "completed" for verdict in verdicts)
    if len(verdicts) > 1 and completed < len(verdicts):
        screen.say(Text(f"{completed} of {len(verdicts)} calls measured.", "red"))


def _turns_table(manifest: Manifest) -> Table:
    title = plain(f"{manifest.spec.agent.name} ({manifest.model})", "bold")
    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("Turn", overflow="fold")
    for heading in ("TTFA", "Answer", "Stop"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("Result", overflow="fold")
    for turn in manifest.turns:
        table.add_row(
            plain(turn.utterance_id),
            "cut in" if turn.cut_in else ms(turn.time_to_first_audio_ms),
            ms(turn.time_to_answer_ms),
            ms(turn.interruption_stop_latency_ms),
            _outcome(turn),
        )
    return table


def _outcome(turn: TurnResult) -> Group:
    if turn.status == "not_measured":
        return Group(Text("not measured", "yellow"))
    lines = [Text("pass", "green")] if turn.evaluation_passed else []
    for row in turn.checks:
        if row.status == "skipped":
            lines.append(plain(f"{row.name} skipped: {row.reason}", "yellow"))
        elif row.status != "pass":
            lines.append(Text.assemble((f"{row.status} ", "red"), plain(row.reason or row.name)))
            lines += [
                Text.assemble((f"  {label}: ", "dim"), plain(text))
                for label, text in evidence(row, turn.transcript_output).items()
            ]
    return Group(*lines)


def _summary_table(verdicts: list[Verdict]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("")
    for verdict in verdicts:
        table.add_column(plain(verdict.manifest.spec.agent.name), justify="right", overflow="fold")
    for label, figure in _FIGURES.items():
        table.add_row(label, *(figure(verdict.manifest.metrics) for verdict in verdicts))
    for gates in zip(*(verdict.thresholds for verdict in verdicts), strict=True):
        marks = [Text("pass", "green") if gate.passed else Text("fail", "red") for gate in gates]
        table.add_row(f"Gate {gates[0].name} {gates[0].required:g}", *marks)
    table.add_row("Result", *map(_result, verdicts), style="bold")
    return table


def _result(verdict: Verdict) -> Text:
    ungated = verdict.exit_code == ExitCode.PASSED and not verdict.thresholds
    return Text("completed, no gates set") if ungated else _OUTCOMES[verdict.exit_code]
