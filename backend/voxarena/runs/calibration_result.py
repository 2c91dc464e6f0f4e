"""The scorer's figures, set against the reference agent's own account."""

from typing import Literal

import numpy as np
from pydantic import computed_field

from voxarena.core.errors import ExitCode
from voxarena.core.model import Model

LIMIT_MS = 10.0

Figure = Literal["ttfa", "stop_latency"]


class Reading(Model):
    call: str
    turn: str
    true_ms: float | None
    measured_ms: float | None


class FigureError(Model):
    """An error is the measured figure less the true one. All but the bias are of its size."""

    protocol: str
    figure: Figure
    planned: int
    measured: int
    bias_ms: float | None = None
    p50_ms: float | None = None
    p95_ms: float | None = None
    max_ms: float | None = None
    readings: list[Reading]


class Calibration(Model):
    seed: int
    limit_ms: float = LIMIT_MS
    harness_lag_p95_ms: float | None
    """Of the call in which it was worst."""
    faults: list[str]
    errors: list[FigureError]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        return self.exit_code == ExitCode.PASSED

    @property
    def exit_code(self) -> ExitCode:
        gaps = any(error.p95_ms is None or error.measured < error.planned for error in self.errors)
        if self.faults or gaps or not self.errors:
            return ExitCode.NOT_MEASURED
        over = any((error.p95_ms or 0) > self.limit_ms for error in self.errors)
        return ExitCode.GATE_FAILED if over else ExitCode.PASSED


def summarise(protocol: str, figure: Figure, readings: list[Reading]) -> FigureError:
    errors = [
        reading.measured_ms - reading.true_ms
        for reading in readings
        if reading.measured_ms is not None and reading.true_ms is not None
    ]
    statistics = {}
    if errors:
        p50, p95, most = np.percentile(np.abs(errors), [50, 95, 100], method="inverted_cdf")
        statistics = {"bias_ms": np.mean(errors), "p50_ms": p50, "p95_ms": p95, "max_ms": most}
    return FigureError(
        protocol=protocol,
        figure=figure,
        planned=len(readings),
        measured=len(errors),
        readings=readings,
        **{name: round(float(value), 2) for name, value in statistics.items()},
    )
