"""JUnit XML that is red exactly when the exit code is not 0."""

from collections.abc import Iterator
from io import BytesIO

from junitparser import Error, Failure, JUnitXml, Skipped, TestCase, TestSuite

from voxarena.core.gates import GATES
from voxarena.core.manifest import TurnResult
from voxarena.core.result import Verdict
from voxarena.core.text import printable
from voxarena.reports.wording import evidence, gate_text

Outcome = Error | Failure | Skipped


def junit_xml(verdicts: list[Verdict]) -> bytes:
    report = JUnitXml("voxarena")
    # `add_testsuite` would merge two agents of one provider into one suite.
    for verdict in verdicts:
        report.append(_suite(verdict))
    report.update_statistics()
    buffer = BytesIO()
    report.write(buffer, pretty=True)
    return buffer.getvalue()


def _suite(verdict: Verdict) -> TestSuite:
    manifest = verdict.manifest
    name = f"voxarena.{manifest.provider}"
    suite = TestSuite(name)
    agent = printable(manifest.spec.agent.name)
    for key, value in {"run_id": manifest.run_id, "agent": agent, "model": manifest.model}.items():
        suite.add_property(key, printable(value or ""))
    classname = name if agent == manifest.provider else f"{name}.{agent}"
    for case_name, seconds, outcome in _cases(verdict):
        case = TestCase(case_name, classname, round(seconds, 3))
        if outcome is not None:
            case.result = [outcome]
        suite.add_testcase(case)
    return suite


def _cases(verdict: Verdict) -> Iterator[tuple[str, float, Outcome | None]]:
    manifest = verdict.manifest
    if manifest.status != "completed":
        yield "call", 0, Error(printable(manifest.error_message or ""), manifest.error_kind)
    for gate in verdict.thresholds:
        kind = Error if gate.not_measured else Failure
        yield gate.name, 0, None if gate.passed else kind(gate_text(gate))
    failed = [gate for gate in verdict.thresholds if not gate.passed and not gate.not_measured]
    enforced = {GATES[gate.name].check for gate in failed}
    for turn in manifest.turns:
        seconds = ((turn.end_ms or 0) - (turn.start_ms or 0)) / 1000
        yield turn.utterance_id, seconds, _turn_outcome(turn, enforced)


def _turn_outcome(turn: TurnResult, enforced: set[str | None]) -> Outcome | None:
    if turn.status == "not_measured":
        return Error("The call ended before this turn did.", "not_measured")
    if turn.evaluation_passed:
        return None
    faults = turn.faults
    reasons = printable(" ".join(row.reason or row.name for row in faults))
    outcome: Outcome
    if any(row.status == "error" for row in faults):
        outcome = Error(reasons)
    elif enforced & {"*", *(row.name for row in faults)}:
        outcome = Failure(reasons)
    else:
        outcome = Skipped(f"Failed, and the gates tolerate it: {reasons}")
    outcome.text = printable(
        "\n".join(
            f"{row.name} {label}: {text}"
            for row in faults
            for label, text in evidence(row, turn.transcript_output).items()
        )
    )
    return outcome
