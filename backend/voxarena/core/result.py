"""What a command reports: each call's figures, held against the gates."""

from dataclasses import dataclass

from voxarena.core.errors import ExitCode, FaultKind
from voxarena.core.manifest import Manifest, Metrics, RunStatus
from voxarena.core.model import Model


class Threshold(Model):
    name: str
    required: float
    actual: float | None
    passed: bool
    not_measured: str | None = None
    """Why the gate could not be judged. It has then not passed, whatever `actual` is."""


class RunResult(Model):
    run_id: str
    agent: str
    provider: str
    model: str | None
    status: RunStatus
    passed: bool
    error_kind: FaultKind | None
    error_message: str | None
    manifest_path: str
    metrics: Metrics
    thresholds: list[Threshold]
    warnings: list[str]


class CompareResult(Model):
    passed: bool
    runs: list[RunResult]


@dataclass(frozen=True)
class Verdict:
    manifest: Manifest
    manifest_path: str
    thresholds: list[Threshold]

    @property
    def exit_code(self) -> ExitCode:
        manifest = self.manifest
        if manifest.status == "cancelled":
            return ExitCode.INTERRUPTED
        if (
            manifest.status != "completed"
            or any(gate.not_measured for gate in self.thresholds)
            or any(row.status == "error" for turn in manifest.turns for row in turn.checks)
        ):
            return ExitCode.NOT_MEASURED
        passed = all(gate.passed for gate in self.thresholds)
        return ExitCode.PASSED if passed else ExitCode.GATE_FAILED

    def result(self) -> RunResult:
        manifest = self.manifest
        return RunResult(
            run_id=manifest.run_id,
            agent=manifest.spec.agent.name,
            provider=manifest.provider,
            model=manifest.model,
            status=manifest.status,
            passed=self.exit_code == ExitCode.PASSED,
            error_kind=manifest.error_kind,
            error_message=manifest.error_message,
            manifest_path=self.manifest_path,
            metrics=manifest.metrics,
            thresholds=self.thresholds,
            warnings=manifest.warnings,
        )
