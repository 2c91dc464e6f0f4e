"""Takes `analyze` through its files."""

import os
from functools import partial
from pathlib import Path

from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn
from rich.text import Text

from voxarena.audio.stereo import SUFFIXES
from voxarena.cli.options import ReportFlags
from voxarena.core.errors import FileError, UsageError
from voxarena.core.manifest import Manifest
from voxarena.core.text import one_line
from voxarena.reports.screen import Screen, plain
from voxarena.runs.analyze import Analyser, Stage


def recordings_in(audio: Path, report: ReportFlags) -> list[Path]:
    """Hidden files and other folders are left alone."""
    try:
        paths = [audio]
        if audio.is_dir():
            paths = [
                path
                for path in sorted(audio.iterdir())
                if path.suffix.lower() in SUFFIXES and not path.name.startswith(".")
                if not path.is_dir()
            ]
    except OSError as error:
        raise FileError(audio, f"cannot be read: {error.strerror}") from error
    if not paths:
        raise FileError(audio, "the folder holds no WAV, FLAC, MP3, Ogg or M4A file")
    results = {os.path.realpath(path) for path in report.files.values()}
    if lost := [path for path in paths if os.path.realpath(path) in results]:
        raise FileError(lost[0], "is a recording, and the result would overwrite it")
    return paths


def analyse_all(paths: list[Path], analyser: Analyser, *, quiet: bool) -> list[Manifest]:
    """Each is stored as soon as it is done, so that Ctrl-C loses only the one in hand."""
    screen = Screen()
    manifests, refusals = [], []
    for path in paths:
        try:
            manifests.append(_analyse(path, analyser, screen, quiet))
        except FileError as error:
            if len(paths) == 1 or error.path != path:
                raise
            screen.say(Text("Skipped:", "red"), plain(error))
            refusals.append(error)
    if not manifests:
        raise UsageError(f"None of the {len(paths)} files could be timed.")
    return manifests + [analyser.store_refusal(error) for error in refusals]


def _analyse(path: Path, analyser: Analyser, screen: Screen, quiet: bool) -> Manifest:
    with Progress(
        TextColumn("{task.fields[stage]} {task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        console=screen,
        transient=True,
        disable=quiet or not screen.is_terminal,
    ) as progress:
        task = progress.add_task(one_line(path.name), total=1, stage="")
        manifest = analyser.analyse(path, partial(_show, progress, task))
    if not quiet:
        counts = f"turns: {len(manifest.turns)}, overlaps: {len(manifest.overlaps)}"
        screen.say(plain(f"{path.name} is {manifest.run_id} ({counts})"))
    return manifest


def _show(progress: Progress, task: TaskID, stage: Stage, share: float) -> None:
    progress.update(task, completed=share, stage=stage.capitalize())
