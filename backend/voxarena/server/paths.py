import os
from pathlib import Path, PureWindowsPath

from voxarena.core.errors import UsageError
from voxarena.core.workdir import Workdir

_LONGEST_NAME_BYTES = 255
_LONGEST_PATH_CHARS = 1_000


def inside_workdir(workdir: Workdir | Path, relative: str | Path) -> Path:
    """Where a path from a request leads, which need not exist.

    Raises UsageError if it is absolute, or leaves the workdir by `..` or through a link. Hidden
    files are refused too: .env holds keys, and .git holds hooks.
    """
    root = workdir.path if isinstance(workdir, Workdir) else workdir
    text = str(relative)
    if (
        not text.isprintable()
        or len(text) > _LONGEST_PATH_CHARS
        or any(len(part.encode()) > _LONGEST_NAME_BYTES for part in Path(text).parts)
    ):
        raise UsageError("That path is too long, or holds a character that a name cannot.")
    path = Path(os.path.normpath(root / text))
    real, real_root = Path(os.path.realpath(path)), Path(os.path.realpath(root))
    if (
        PureWindowsPath(text).anchor
        or not path.is_relative_to(root)
        or not real.is_relative_to(real_root)
    ):
        raise UsageError(f"{text!r} is not a path inside the workdir.")
    parts = path.relative_to(root).parts + real.relative_to(real_root).parts
    if any(part.startswith(".") for part in parts):
        raise UsageError(f"{text!r} is a hidden file, which the panel leaves alone.")
    return path
