"""Each agent's figures on each job, pooled over turns, with a count of what was left out."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Connection, and_, case, func, select
from sqlmodel import SQLModel

from voxarena.store.tables import RunRow


@dataclass(frozen=True)
class AgentTotals:
    job_hash: str
    agent_hash: str
    template: str
    script: str | None
    total_turns: int
    """In the script."""
    agent: str
    provider: str
    model: str | None
    last_run_at: datetime
    runs: int
    completed_runs: int
    """Only these are pooled."""
    timed_runs: int
    """The completed runs whose timings are trustworthy. Only these give latencies."""
    pass_rate: float | None
    tool_call_accuracy_rate: float | None
    hallucinations_per_run: float | None
    """None unless every completed run has a count; the cost likewise."""
    cost_per_run_usd: float | None
    average_time_to_answer_ms: float | None
    average_interruption_stop_latency_ms: float | None
    timed_turns: int
    average_ttfa_ms: float | None
    p50_ttfa_ms: float | None
    p95_ttfa_ms: float | None


def total_by_agent(
    connection: Connection, conditions: list[ColumnElement[bool]]
) -> list[AgentTotals]:
    """The most recently run first."""
    run = SQLModel.metadata.tables[RunRow.__tablename__].c
    completed = run.status == "completed"
    timed = and_(completed, run.timings_trustworthy)

    def weighted(figure: str, weight: str, among: ColumnElement[bool]) -> ColumnElement[Any]:
        counts = and_(among, run[figure].is_not(None))
        total = func.sum(run[figure] * run[weight]).filter(counts)
        return (total / func.nullif(func.sum(run[weight]).filter(counts), 0)).label(figure)

    def per_run(figure: str) -> ColumnElement[Any]:
        none_missing = func.count().filter(completed, run[figure].is_(None)) == 0
        return case((none_missing, func.avg(run[figure] * 1.0).filter(completed)))

    labels = ("template", "script", "total_turns", "agent", "provider", "model")
    query = select(
        run.job_hash,
        run.agent_hash,
        *(func.max(run[name]).label(name) for name in labels),
        func.max(run.created_at).label("last_run_at"),
        func.count().label("runs"),
        func.count().filter(completed).label("completed_runs"),
        func.count().filter(timed).label("timed_runs"),
        weighted("pass_rate", "measured_turns", completed),
        weighted("tool_call_accuracy_rate", "tool_turns", completed),
        per_run("hallucination_count").label("hallucinations_per_run"),
        per_run("cost_usd").label("cost_per_run_usd"),
        weighted("average_time_to_answer_ms", "timed_answers", timed),
        weighted("average_interruption_stop_latency_ms", "timed_stops", timed),
        # One string a group, parsed at once, is much quicker than a row or a list for each run.
        func.aggregate_strings(case((timed, run.ttfas_ms)), ",").label("ttfas"),
    )
    totals = []
    grouped = query.where(*conditions).group_by(run.job_hash, run.agent_hash)
    for row in connection.execute(grouped).mappings():
        fields = dict(row)
        ttfas = _ttfa_figures(fields.pop("ttfas"))
        totals.append(AgentTotals(**fields, **ttfas))
    return sorted(totals, key=lambda total: total.last_run_at, reverse=True)


def _ttfa_figures(lists: str | None) -> dict[str, Any]:
    values = np.array([ms for run in json.loads(f"[{lists or ''}]") for ms in run])
    p50, p95 = np.percentile(values, [50, 95]).tolist() if values.size else (None, None)
    return {
        "timed_turns": values.size,
        "average_ttfa_ms": float(values.mean()) if values.size else None,
        "p50_ttfa_ms": p50,
        "p95_ttfa_ms": p95,
    }
