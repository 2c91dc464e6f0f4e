"""Holds a call's figures against the limits that the user set. Every limit is inclusive."""

from collections.abc import Mapping

from voxarena.core.gates import GATES
from voxarena.core.manifest import Manifest
from voxarena.core.result import Threshold, Verdict
from voxarena.core.workdir import Workdir


def apply_gates(manifest: Manifest, limits: Mapping[str, float], workdir: Workdir) -> Verdict:
    path = workdir.run_folder(manifest.provider, manifest.run_id).manifest.absolute()
    thresholds = [_threshold(name, limits[name], manifest) for name in GATES if name in limits]
    return Verdict(manifest, str(path), thresholds)


def _threshold(name: str, required: float, manifest: Manifest) -> Threshold:
    gate, metrics = GATES[name], manifest.metrics
    actual: float | None = getattr(metrics, gate.metric)
    if manifest.status != "completed":
        doubt = "The call did not complete."
    elif actual is None:
        doubt = f"No turn gave a figure for {gate.label}."
    elif gate.is_timing and not metrics.timings_trustworthy:
        doubt = "This call's timings are untrustworthy."
    else:
        passed = actual >= required if gate.is_minimum else actual <= required
        return Threshold(name=name, required=required, actual=actual, passed=passed)
    return Threshold(name=name, required=required, actual=actual, passed=False, not_measured=doubt)
