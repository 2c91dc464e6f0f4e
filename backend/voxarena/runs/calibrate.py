"""Measures the instrument: calls the reference agent through the real adapters and scorer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import JsonValue

from voxarena.core.agent import Agent
from voxarena.core.manifest import Manifest
from voxarena.core.template import Template
from voxarena.reference.account import Account, TurnAccount
from voxarena.reference.launch import Reference, running_reference
from voxarena.runs.calibration_calls import CalibrationCall, draw_calls
from voxarena.runs.calibration_result import Calibration, Reading, summarise
from voxarena.runs.calibration_routes import ROUTES, Route, in_rounds, protocol_of
from voxarena.runs.execute import OnEvent, place_calls
from voxarena.runs.plan import Plan, plan_call
from voxarena.runs.workspace import open_workspace
from voxarena.scoring.imported import recognise_nothing
from voxarena.scoring.statistics.pooling import pool_metrics
from voxarena.settings import Settings

_TEMPLATE = Template(id="calibration", system_prompt="Answer with known delays.")

# A call, as the scorer saw it and as the agent did.
_Pair = tuple[Manifest, Account | None]


def calibrate(
    protocols: Sequence[str], turns: int | None, seed: int, on_event: OnEvent | None = None
) -> Calibration:
    """Without `turns`, each protocol gets its usual number. Ctrl-C raises `KeyboardInterrupt`."""
    calls = [
        (ROUTES[protocol], replace(call, name=f"{protocol}-{call.name}"))
        for protocol in protocols
        for call in draw_calls(turns or ROUTES[protocol].turns, seed)
    ]
    manifests, accounts = _place(calls, on_event)
    return hold_against(manifests, accounts, protocols, seed)


def hold_against(
    manifests: list[Manifest], accounts: list[Account], protocols: Sequence[str], seed: int
) -> Calibration:
    """The scorer's figures against the reference agent's own, paired by protocol and model."""
    by_call: dict[tuple[str, str | None], Account] = {(a.protocol, a.model): a for a in accounts}
    pairs = [(manifest, by_call.get((manifest.provider, manifest.model))) for manifest in manifests]
    errors = []
    for protocol in protocols:
        own = [pair for pair in pairs if protocol_of(pair[0].spec) == protocol]
        readings = [both for pair in own for both in _readings(*pair)]
        delay_ms = pool_metrics([manifest for manifest, _ in own]).transport_delay_ms
        stops = [stop for _, stop in readings if stop]
        errors.append(summarise(protocol, "ttfa", [ttfa for ttfa, _ in readings], delay_ms))
        errors.append(summarise(protocol, "stop_latency", stops, delay_ms))
    lags = [lag for each in manifests if (lag := each.metrics.harness_lag_p95_ms) is not None]
    return Calibration(
        seed=seed,
        harness_lag_p95_ms=max(lags, default=None),
        faults=[
            f"{protocol_of(manifest.spec)}, {manifest.model}: {fault}"
            for manifest, account in pairs
            if (fault := _fault(manifest, account))
        ],
        errors=errors,
    )


def _place(
    calls: list[tuple[Route, CalibrationCall]], on_event: OnEvent | None
) -> tuple[list[Manifest], list[Account]]:
    bots = any(route.is_bot for route, _ in calls)
    with (
        running_reference({call.name: call.plan for _, call in calls}, bots=bots) as reference,
        TemporaryDirectory(prefix="voxarena-calibrate-") as folder,
    ):
        # None of the user's settings apply, so no real key or vendor is ever involved.
        settings = Settings(environment=reference.env)
        workspace = replace(open_workspace(Path(folder)), settings=settings)
        manifests: list[Manifest] = []
        for together in in_rounds(calls):
            plans = [_plan(route, call, reference, settings) for route, call in together]
            manifests += place_calls(plans, workspace, on_event, recognise=recognise_nothing)
            if any(manifest.status == "cancelled" for manifest in manifests):
                raise KeyboardInterrupt
        completed = sum(manifest.status == "completed" for manifest in manifests)
        return manifests, reference.accounts(completed)


def _plan(route: Route, call: CalibrationCall, reference: Reference, settings: Settings) -> Plan:
    options: dict[str, JsonValue] = {}
    if route.is_bot:
        options["url"] = reference.bot_url(route.provider, call.name)
    if route.provider == "webrtc":
        options["loopback_only"] = True
    agent = Agent(name=call.name, provider=route.provider, model=call.name, options=options)
    return plan_call(agent, _TEMPLATE, call.script, call.clips, settings).over(route.transport)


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
