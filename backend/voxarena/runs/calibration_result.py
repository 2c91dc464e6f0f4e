"""The scorer's figures, set against the reference agent's own account."""

from typing import Literal

import numpy as np
from pydantic import computed_field

from voxarena.core.errors import ExitCode
from voxarena.core.model import Model
from voxarena.runs.calibration_routes import LIMIT_MS, ROUTES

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
    limit_ms: float = LIMIT_MS
    planned: int
    measured: int
    bias_ms: float | None = None
    p50_ms: float | None = None
    p95_ms: float | None = None
    max_ms: float | None = None
    floor_ms: float | None = None
    """Over WebRTC: the median error, which is the time that audio takes there and back."""
    spread_ms: float | None = None
    """Over WebRTC: the p95 of an error's distance from the floor."""
    transport_delay_ms: float | None = None
    """What the calls themselves showed as their transport's delay."""
    readings: list[Reading]

    @property
    def is_over_limit(self) -> bool:
        held_ms = self.p95_ms if self.spread_ms is None else self.spread_ms
        return (held_ms or 0) > self.limit_ms


class Calibration(Model):
    seed: int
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
        over = any(error.is_over_limit for error in self.errors)
        return ExitCode.GATE_FAILED if over else ExitCode.PASSED


def summarise(
    protocol: str, figure: Figure, readings: list[Reading], transport_delay_ms: float | None = None
) -> FigureError:
    route = ROUTES[protocol]
    errors = [
        reading.measured_ms - reading.true_ms
        for reading in readings
        if reading.measured_ms is not None and reading.true_ms is not None
    ]
    statistics = {}
    if errors:
        p50, p95, most = np.percentile(np.abs(errors), [50, 95, 100], method="inverted_cdf")
        statistics = {"bias_ms": np.mean(errors), "p50_ms": p50, "p95_ms": p95, "max_ms": most}
        if route.is_webrtc:
            floor = np.median(errors)
            spread = np.percentile(np.abs(np.subtract(errors, floor)), 95, method="inverted_cdf")
            statistics |= {"floor_ms": floor, "spread_ms": spread}
    return FigureError(
        protocol=protocol,
        figure=figure,
        limit_ms=route.limit_ms,
        transport_delay_ms=transport_delay_ms,
        planned=len(readings),
        measured=len(errors),
        readings=readings,
        **{name: round(float(value), 2) for name, value in statistics.items()},
    )
