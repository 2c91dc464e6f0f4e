"""Tells a live run from one whose process died, and closes the books on the latter."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from voxarena.core.errors import FileError
from voxarena.core.workdir import RunFolder
from voxarena.store.manifests import read_manifest

if TYPE_CHECKING:
    from voxarena.runs.workspace import Workspace

_CLAIM_WAIT_S = 10


@contextmanager
def claim(folder: RunFolder, wait_s: float = _CLAIM_WAIT_S) -> Iterator[None]:
    """Hold a run. The system lets go when the process dies, however it dies."""
    with FileLock(folder.path / ".lock", timeout=wait_s):
        yield


def is_live(folder: RunFolder) -> bool:
    if not folder.path.is_dir():
        return False
    try:
        with claim(folder, wait_s=0):
            return False
    except Timeout:
        return True


def recover_abandoned(workspace: "Workspace") -> None:
    for folder in workspace.store.runs.unfinished():
        if not folder.manifest.is_file():
            continue
        try:
            with claim(folder, wait_s=0):
                _recover(folder, workspace)
        except (Timeout, FileError):
            # Live, or damaged in a way that `reindex` reports.
            continue


def _recover(folder: RunFolder, workspace: "Workspace") -> None:
    from voxarena.runs.rescore import conclude

    # It may have finished between the listing and the claim.
    manifest = read_manifest(folder)
    if manifest.status in ("pending", "running"):
        manifest = conclude(manifest, folder)
    workspace.store.runs.save(manifest)
