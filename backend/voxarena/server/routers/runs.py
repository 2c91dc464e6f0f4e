"""Stored runs, whoever placed them."""

from datetime import datetime

from fastapi import APIRouter

from voxarena.core.errors import FaultKind
from voxarena.core.manifest import Manifest, RunStatus
from voxarena.core.model import Model
from voxarena.server.deps import RunFolderDep, WorkspaceDep
from voxarena.server.paging import Paged, PagingDep
from voxarena.store.manifests import read_manifest

router = APIRouter(tags=["runs"])


class RunSummary(Model):
    run_id: str
    created_at: datetime
    status: RunStatus
    error_kind: FaultKind | None
    error_message: str | None
    duration_ms: float | None
    agent: str
    provider: str
    model: str | None
    template: str
    script: str | None
    job_hash: str
    """The same for runs with the same template, turns and caller's voice."""
    total_turns: int
    measured_turns: int
    passed_turns: int
    pass_rate: float | None
    tool_call_accuracy_rate: float | None
    hallucination_count: int | None
    cost_usd: float | None
    timings_trustworthy: bool | None
    average_ttfa_ms: float | None
    p50_ttfa_ms: float | None
    p95_ttfa_ms: float | None
    average_interruption_stop_latency_ms: float | None


@router.get("/runs")
def list_runs(workspace: WorkspaceDep, paging: PagingDep) -> Paged[RunSummary]:
    page = workspace.store.queries.page(limit=paging.limit, offset=paging.offset)
    items = [RunSummary.model_validate(row, from_attributes=True) for row in page.items]
    return Paged(items=items, total=page.total)


@router.get("/runs/{run_id}")
def get_run(folder: RunFolderDep) -> Manifest:
    return read_manifest(folder)
