from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from voxarena.cli.options import ReportFlags, with_flag_groups


class Channel(StrEnum):
    LEFT = "left"
    RIGHT = "right"


@with_flag_groups
def analyze(
    audio: Annotated[
        Path, typer.Argument(help="A two-channel WAV, FLAC, MP3, Ogg or M4A, or a folder of them.")
    ],
    report: ReportFlags,
    caller: Annotated[
        Channel, typer.Option(help="The caller's channel.", case_sensitive=False)
    ] = Channel.LEFT,
    transcribe: Annotated[bool, typer.Option(help="Put the speech into words.")] = True,
) -> None:
    """Time a real recording, and store it as a run."""
    from voxarena.cli.analyzing import analyse_all, recordings_in
    from voxarena.cli.results import check_destinations, deliver
    from voxarena.runs.analyze import Analyser
    from voxarena.runs.workspace import open_workspace
    from voxarena.scoring.judge.choice import choose_judge

    workspace = open_workspace(report.workdir)
    paths = recordings_in(audio, report)
    check_destinations(report)
    choose_judge(workspace.settings)
    analyser = Analyser(workspace, caller.value, transcribe=transcribe)
    manifests = analyse_all(paths, analyser, quiet=report.quiet)
    deliver(manifests, workspace, report, side_by_side=False)
