"""Real recordings in, and scripts out."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request
from starlette.requests import ClientDisconnect

from voxarena.core.limits import MAX_WAITING_UPLOADS
from voxarena.core.model import Model
from voxarena.core.spec import Side
from voxarena.core.text import one_line
from voxarena.server.analyses import Analyses, Analysis
from voxarena.server.deps import WorkspaceDep
from voxarena.server.paths import inside_workdir
from voxarena.server.run_files import RunFilesDep

router = APIRouter(tags=["analyses"])

_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class ScriptRequest(Model):
    audio: bool
    """Whether the caller's voice goes into the script. It may be a real person's."""
    first: str | None = None
    last: str | None = None


class ScriptMade(Model):
    file: str
    """Within the workdir's script folder."""
    turns: int
    warnings: list[str]


@asynccontextmanager
async def run_analyses(app: FastAPI) -> AsyncIterator[None]:
    analyses = Analyses(app.state.workspace, app.state.hub.jobs.ledger.between_calls)
    app.state.analyses = analyses
    try:
        yield
    finally:
        await asyncio.to_thread(analyses.close)


async def _analyses(request: Request) -> Analyses:
    analyses: Analyses | None = getattr(request.app.state, "analyses", None)
    if analyses is None:
        raise HTTPException(503, "Jobs are not running: serve the app with its lifespan on.")
    return analyses


AnalysesDep = Annotated[Analyses, Depends(_analyses)]


@router.post("/analyses", status_code=202, openapi_extra={"requestBody": {"content": _BYTES}})
async def upload_recording(
    request: Request,
    analyses: AnalysesDep,
    workspace: WorkspaceDep,
    name: Annotated[str, Query(min_length=1, max_length=255)] = "recording",
    caller: Side = "left",
    transcribe: bool = True,
) -> Analysis:
    """The body is the file itself. `name` is only a label."""
    if sum(each.stage != "done" for each in analyses.all()) >= MAX_WAITING_UPLOADS:
        raise HTTPException(429, f"{MAX_WAITING_UPLOADS} recordings are waiting already.")
    with ExitStack() as unless_taken:
        try:
            upload = await asyncio.to_thread(_new_upload, workspace.workdir.results)
            unless_taken.callback(shutil.rmtree, upload.parent, ignore_errors=True)
            with upload.open("wb") as file:
                async for chunk in request.stream():
                    await asyncio.to_thread(file.write, chunk)
        except ClientDisconnect:
            raise HTTPException(400, "The upload broke off.") from None
        except OSError as error:
            raise HTTPException(507, f"The upload could not be kept: {error.strerror}") from error
        unless_taken.pop_all()
    return analyses.submit(upload, one_line(name) or "recording", caller, transcribe=transcribe)


def _new_upload(results: Path) -> Path:
    # The system's temporary folder may be in memory.
    results.mkdir(parents=True, exist_ok=True)
    return Path(tempfile.mkdtemp(prefix=".upload-", dir=results)) / "recording"


@router.get("/analyses")
async def list_analyses(analyses: AnalysesDep) -> list[Analysis]:
    """Since the server started, the newest first."""
    return analyses.all()


@router.delete("/analyses/{analysis_id}", status_code=204)
async def drop_analysis(analysis_id: str, analyses: AnalysesDep) -> None:
    """Stops it, and takes it off the list. A run that it has stored stays."""
    if not analyses.drop(analysis_id):
        raise HTTPException(404, "There is no such analysis.")


@router.post("/runs/{run_id}/script", status_code=201)
def make_script_from_run(
    wanted: ScriptRequest, files: RunFilesDep, workspace: WorkspaceDep
) -> ScriptMade:
    """A new script that says what the run's caller said. Nothing is overwritten."""
    from voxarena.runs.to_script import free_folder, make_script

    workdir, manifest = workspace.workdir, files.manifest()
    files.existing(files.folder.events, "event log")
    if wanted.audio:
        files.existing(files.folder.audio, "recording")
    target = inside_workdir(workdir, free_folder(manifest, workdir).relative_to(workdir.path))
    made = make_script(manifest, files.folder, target, **wanted.model_dump())
    file = made.path.relative_to(workdir.script).as_posix()
    return ScriptMade(file=file, turns=made.turns, warnings=made.warnings)
