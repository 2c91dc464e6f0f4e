import sys
from pathlib import Path
from typing import Annotated

import typer

from voxarena.cli.options import WorkdirOption
from voxarena.core.errors import UsageError


def to_script(
    run_id: Annotated[str, typer.Argument(help="A stored run.")],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A new folder.", metavar="DIR", show_default="under script/"
        ),
    ] = None,
    audio: Annotated[
        bool | None,
        typer.Option(help="Keep the caller's audio, or only the words.", show_default="ask"),
    ] = None,
    first: Annotated[str | None, typer.Option(help="Start at this turn.", metavar="ID")] = None,
    last: Annotated[str | None, typer.Option(help="End with this turn.", metavar="ID")] = None,
    workdir: WorkdirOption = None,
) -> None:
    """Make a script from a run's caller, barge-ins included. Prints its path."""
    from voxarena.reports.screen import Screen
    from voxarena.reports.voices import has_real_voice
    from voxarena.runs.to_script import REAL_VOICE_WARNING, free_folder, make_script
    from voxarena.runs.workspace import open_workspace
    from voxarena.store.manifests import read_manifest

    workspace, screen = open_workspace(workdir), Screen()
    folder = workspace.store.runs.folder_of(run_id)
    manifest = read_manifest(folder)
    if audio is not False and has_real_voice(manifest.spec):
        screen.warn(REAL_VOICE_WARNING)
        audio = audio or _ask()
    target = output or free_folder(manifest, workspace.workdir)
    made = make_script(manifest, folder, target, audio=audio is not False, first=first, last=last)
    for warning in made.warnings:
        screen.warn(warning)
    typer.echo(made.path)


def _ask() -> bool:
    if not sys.stdin.isatty():
        raise UsageError("Give --audio to keep the voice, or --no-audio to keep only the words.")
    try:
        return typer.confirm("Keep the audio? If not, only the words are kept", err=True)
    except typer.Abort:
        # Typer would exit 1, which reads as a failed gate.
        raise KeyboardInterrupt from None
