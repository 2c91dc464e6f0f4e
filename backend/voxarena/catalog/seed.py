"""Gives a new workdir the default script and its audio."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from voxarena.core.bundled import bundled
from voxarena.core.errors import FileError
from voxarena.core.workdir import Workdir


def seed_workdir(workdir: Workdir) -> None:
    """Leaves alone a script folder that holds anything at all.

    The default audio must never land beside a user's script, nor the default script beside a
    user's recordings: turns find their audio by id alone.
    """
    try:
        if _is_taken(workdir.script):
            return
        workdir.path.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".seeding-", dir=workdir.path) as scratch:
            staged = Path(scratch) / "script"
            _copy_defaults(staged)
            _move_in(staged, workdir.script)
    except OSError as error:
        cause = f"the default script cannot be written: {error.strerror or error}"
        raise FileError(workdir.script, cause) from error


def _is_taken(folder: Path) -> bool:
    try:
        return folder.is_symlink() or any(folder.iterdir())
    except FileNotFoundError:
        return False
    except NotADirectoryError:
        return True


def _copy_defaults(target: Path) -> None:
    source = bundled("script")
    (target / "audio").mkdir(parents=True)
    for file in [source / "utterances.yaml", *source.glob("audio/*.wav")]:
        # Contents only: an installed package's files may be read-only.
        shutil.copyfile(file, target / file.relative_to(source))


def _move_in(staged: Path, folder: Path) -> None:
    """One rename, so that others see all of the files or none. It fails on a folder in use."""
    with suppress(OSError):
        # Windows will not rename onto a folder, even an empty one.
        folder.rmdir()
    try:
        staged.rename(folder)
    except OSError:
        if not folder.exists():
            raise
