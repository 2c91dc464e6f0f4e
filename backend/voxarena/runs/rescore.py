"""Scores a run's folder: at the end of its call, or again later."""

from filelock import Timeout

from voxarena.core.errors import FileError, UsageError
from voxarena.core.manifest import Manifest
from voxarena.core.workdir import RunFolder
from voxarena.runs.recover import claim
from voxarena.runs.workspace import Workspace
from voxarena.scoring.recording import Recording
from voxarena.scoring.score import score
from voxarena.store.manifests import read_manifest


def conclude(manifest: Manifest, folder: RunFolder) -> Manifest:
    """The final manifest of a call that is over, whatever it left behind."""
    try:
        began = folder.events.exists()
        return score(manifest, Recording.read(folder) if began else Recording(folder, []))
    except (FileError, OSError) as error:
        message = f"The recording could not be scored: {error}"
        return manifest.model_copy(
            update={"status": "failed", "error_kind": "harness_error", "error_message": message}
        )


def rescore_run(run_id: str, workspace: Workspace) -> Manifest:
    """A recording that cannot be read leaves the stored scores as they were."""
    folder = workspace.store.runs.folder_of(run_id)
    try:
        with claim(folder, wait_s=0):
            manifest = score(read_manifest(folder), Recording.read(folder))
            workspace.store.runs.save(manifest)
    except Timeout:
        raise UsageError(f"The run {run_id} is still going on.") from None
    return manifest
