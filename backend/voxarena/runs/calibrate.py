"""Measures the instrument: calls the reference agent through the real adapters and scorer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from voxarena.core.agent import Agent
from voxarena.core.manifest import Manifest
from voxarena.core.template import Template
from voxarena.reference.account import Account, TurnAccount
from voxarena.reference.launch import running_reference
from voxarena.runs.calibration_calls import CalibrationCall, draw_calls
from voxarena.runs.calibration_result import Calibration, Reading, summarise
from voxarena.runs.execute import OnEvent, place_calls
from voxarena.runs.plan import plan_call
from voxarena.runs.workspace import open_workspace
from voxarena.settings import Settings

_TEMPLATE = Template(id="calibration", system_prompt="Answer with known delays.")

# A call, as the scorer saw it and as the agent did.
_Pair = tuple[Manifest, Account | None]


def calibrate(
    protocols: Sequence[str], turns: int, seed: int, on_event: OnEvent | None = None
) -> Calibration:
    """Every protocol gets the same calls. Ctrl-C raises `KeyboardInterrupt`."""
    manifests, accounts = _place(protocols, draw_calls(turns, seed), on_event)
    if any(manifest.status == "cancelled" for manifest in manifests):
        raise KeyboardInterrupt
    return hold_against(manifests, accounts, protocols, seed)


def hold_against(
    manifests: list[Manifest], accounts: list[Account], protocols: Sequence[str], seed: int
) -> Calibration:
    """The scorer's figures against the reference agent's own, paired by protocol and model."""
    by_call: dict[tuple[str, str | None], Account] = {(a.protocol, a.model): a for a in accounts}
    pairs = [(manifest, by_call.get((manifest.provider, manifest.model))) for manifest in manifests]
    errors = []
    for protocol in protocols:
        own = [pair for pair in pairs if pair[0].provider == protocol]
        readings = [both for pair in own for both in _readings(*pair)]
        errors.append(summarise(protocol, "ttfa", [ttfa for ttfa, _ in readings]))
        errors.append(summarise(protocol, "stop_latency", [stop for _, stop in readings if stop]))
    lags = [lag for each in manifests if (lag := each.metrics.harness_lag_p95_ms) is not None]
    return Calibration(
        seed=seed,
        harness_lag_p95_ms=max(lags, default=None),
        faults=[
            f"{manifest.provider}, {manifest.model}: {fault}"
            for manifest, account in pairs
            if (fault := _fault(manifest, account))
        ],
        errors=errors,
    )


def _place(
    protocols: Sequence[str], calls: list[CalibrationCall], on_event: OnEvent | None
) -> tuple[list[Manifest], list[Account]]:
    with (
        running_reference({call.name: call.plan for call in calls}) as reference,
        TemporaryDirectory(prefix="voxarena-calibrate-") as folder,
    ):
        # None of the user's settings apply, so no real key or vendor is ever involved.
        settings = Settings(environment=reference.env)
        workspace = replace(open_workspace(Path(folder)), settings=settings)
        plans = [
            plan_call(
                Agent(name=call.name, provider=protocol, model=call.name),
                _TEMPLATE,
                call.script,
                call.clips,
                settings,
            )
            for call in calls
            for protocol in protocols
        ]
        manifests = place_calls(plans, workspace, on_event)
        completed = sum(manifest.status == "completed" for manifest in manifests)
        return manifests, reference.accounts(completed)


def _readings(
    manifest: Manifest, account: Account | None
) -> Iterator[tuple[Reading, Reading | None]]:
    """Each turn's TTFA, and its stop latency if it was interrupted, as all but the last are."""
    turns = manifest.turns
    truths = account.turns if account else []
    if len(truths) > len(turns):
        # The agent split a turn in two, so its turns cannot be paired with ours.
        truths = []
    for index, turn in enumerate(turns):
        truth = truths[index] if index < len(truths) else TurnAccount()
        ttfa, stop = (
            Reading(
                call=manifest.model or "",
                turn=turn.utterance_id,
                true_ms=None if true_ms is None else round(true_ms, 2),
                measured_ms=measured_ms,
            )
            for true_ms, measured_ms in (
                (truth.ttfa_ms, turn.time_to_first_audio_ms),
                (truth.stop_latency_ms, turn.interruption_stop_latency_ms),
            )
        )
        yield ttfa, stop if index + 1 < len(turns) else None


def _fault(manifest: Manifest, account: Account | None) -> str | None:
    if manifest.status != "completed":
        return manifest.error_message or manifest.status
    if account is None:
        return "The reference agent kept no account of the call."
    if len(account.turns) != len(manifest.turns):
        return f"The reference agent heard {len(account.turns)} turns, not {len(manifest.turns)}."
    return "; ".join(account.violations) or None
