"""Reports on stored runs, as files to download. A batch's ids would not fit in a URL."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from voxarena.core.limits import MAX_RUNS_PER_EXPORT
from voxarena.core.manifest import Manifest
from voxarena.core.model import Model
from voxarena.reports.html.page import report_html
from voxarena.reports.spreadsheet import turns_csv
from voxarena.reports.summary import summary_markdown
from voxarena.reports.voices import has_real_voice
from voxarena.runs.export import stored_report
from voxarena.runs.workspace import Workspace
from voxarena.server.deps import WorkspaceDep, run_folder_of
from voxarena.server.run_files import run_files_of

router = APIRouter(prefix="/reports", tags=["reports"])

_FILES = {
    "html": ("text/html", "voxarena-report.html"),
    "markdown": ("text/markdown", "voxarena-report.md"),
    "csv": ("text/csv", "voxarena-turns.csv"),
}
_A_FILE: dict[int | str, dict[str, Any]] = {
    200: {"content": {media_type: {} for media_type, _ in _FILES.values()}}
}


class RunChoice(Model):
    run_ids: list[Annotated[str, Field(max_length=200)]] = Field(
        min_length=1, max_length=MAX_RUNS_PER_EXPORT
    )


class ReportRequest(RunChoice):
    format: Literal["html", "markdown", "csv"]
    audio: bool = False
    """Whether an HTML report holds the audio. /real-voices tells whose it would be."""


class RealVoices(Model):
    run_ids: list[str]


@router.post("", response_class=Response, responses=_A_FILE)
def write_report(request: ReportRequest, workspace: WorkspaceDep) -> Response:
    """The file that `--html`, `--markdown` or `--csv` writes."""
    report = stored_report(_manifests(request, workspace), workspace.store)
    match request.format:
        case "html":
            body = report_html(report, workspace.workdir, audio=request.audio)
        case "markdown":
            body = summary_markdown(report).encode()
        case "csv":
            body = turns_csv(report.manifests)
    media_type, name = _FILES[request.format]
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(body, media_type=media_type, headers=headers)


@router.post("/real-voices")
def find_real_voices(choice: RunChoice, workspace: WorkspaceDep) -> RealVoices:
    """Those of the runs whose audio holds a real caller."""
    recorded = [each for each in _manifests(choice, workspace) if each.audio_path]
    return RealVoices(run_ids=[each.run_id for each in recorded if has_real_voice(each.spec)])


def _manifests(choice: RunChoice, workspace: Workspace) -> list[Manifest]:
    folders = [run_folder_of(run_id, workspace) for run_id in set(choice.run_ids)]
    manifests = [run_files_of(folder).manifest() for folder in folders]
    return sorted(manifests, key=lambda each: (each.created_at, each.run_id))
