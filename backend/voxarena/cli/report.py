from typing import TYPE_CHECKING, Annotated

import typer

from voxarena.cli.options import (
    CsvOption,
    HtmlOption,
    MarkdownOption,
    NoAudioOption,
    ReportFlags,
    WorkdirOption,
)
from voxarena.core.errors import UsageError

if TYPE_CHECKING:
    from voxarena.runs.workspace import Workspace


def report(
    ids: Annotated[
        list[str] | None, typer.Argument(help="Stored runs or batches.", metavar="[ID]...")
    ] = None,
    html: HtmlOption = None,
    markdown: MarkdownOption = None,
    csv: CsvOption = None,
    no_audio: NoAudioOption = False,
    workdir: WorkdirOption = None,
) -> None:
    """Report on stored runs or a batch. Alone, write analysis/report.md on every run."""
    from voxarena.runs.recover import recover_abandoned
    from voxarena.runs.workspace import open_workspace

    workspace = open_workspace(workdir)
    recover_abandoned(workspace)
    flags = ReportFlags(html=html, markdown=markdown, csv=csv, no_audio=no_audio)
    if ids or flags.files:
        _report_on(ids or [_latest(workspace)], workspace, flags)
    else:
        _report_on_all(workspace)


def _report_on(ids: list[str], workspace: "Workspace", flags: ReportFlags) -> None:
    from voxarena.cli.report_files import write_reports
    from voxarena.cli.results import check_destinations
    from voxarena.reports.screen import Screen
    from voxarena.reports.summary import summary_markdown
    from voxarena.runs.export import stored_manifests, stored_report

    chosen = stored_report(stored_manifests(ids, workspace.store), workspace.store)
    check_destinations(flags)
    write_reports(chosen, workspace.workdir, flags, Screen())
    for path in flags.files.values():
        typer.echo(path)
    if not flags.files:
        typer.echo(summary_markdown(chosen).encode(), nl=False)


def _latest(workspace: "Workspace") -> str:
    if not (runs := workspace.store.queries.page(limit=1).items):
        raise UsageError("The index holds no runs. `voxarena reindex` finds any on disk.")
    latest = runs[0].batch_id or runs[0].run_id
    typer.echo(f"Reporting on the latest, {latest}.", err=True)
    return latest


def _report_on_all(workspace: "Workspace") -> None:
    from voxarena.reports.markdown import render_report
    from voxarena.store.atomic import write_atomically

    queries = workspace.store.queries
    runs = queries.page(limit=None).items
    write_atomically(workspace.workdir.report, render_report(queries.totals(), runs))
    if not runs:
        typer.echo("The index holds no runs. `voxarena reindex` finds any on disk.", err=True)
    typer.echo(workspace.workdir.report)
