import typer

from voxarena.cli.options import WorkdirOption


def report(workdir: WorkdirOption = None) -> None:
    """Write analysis/report.md: the agents side by side, and every run."""
    from voxarena.reports.markdown import render_report
    from voxarena.runs.recover import recover_abandoned
    from voxarena.runs.workspace import open_workspace
    from voxarena.store.atomic import write_atomically

    workspace = open_workspace(workdir)
    recover_abandoned(workspace)
    queries = workspace.store.queries
    runs = queries.page(limit=None).items
    write_atomically(workspace.workdir.report, render_report(queries.totals(), runs))
    if not runs:
        typer.echo("The index holds no runs. `voxarena reindex` finds any on disk.", err=True)
    typer.echo(workspace.workdir.report)
