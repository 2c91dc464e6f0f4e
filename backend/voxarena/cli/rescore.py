from typing import Annotated

import typer

from voxarena.cli.options import ReportFlags, VerifyOption, with_flag_groups


@with_flag_groups
def rescore(
    run_id: Annotated[str, typer.Argument(help="A stored run.")],
    report: ReportFlags,
    verify_transcript: VerifyOption = None,
) -> None:
    """Score a stored run again, from its recording."""
    from voxarena.cli.results import check_destinations, deliver
    from voxarena.runs.batch_verdict import on_its_own
    from voxarena.runs.recover import recover_abandoned
    from voxarena.runs.rescore import rescore_run
    from voxarena.runs.workspace import open_workspace

    workspace = open_workspace(report.workdir)
    check_destinations(report)
    recover_abandoned(workspace)
    manifest = rescore_run(run_id, workspace, verify_transcript)
    deliver([on_its_own(manifest)], workspace, report, side_by_side=False)
