"""What a route can ask for."""

from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException, Path
from starlette.requests import HTTPConnection

from voxarena.core.errors import UsageError
from voxarena.core.workdir import RunFolder
from voxarena.runs.workspace import Workspace


def workspace_of(app: FastAPI) -> Workspace:
    """The app's store, with the settings as they are now. It reads the disk: not for the loop."""
    opened: Workspace = app.state.workspace
    return opened.refreshed()


def _workspace(connection: HTTPConnection) -> Workspace:
    return workspace_of(connection.app)


WorkspaceDep = Annotated[Workspace, Depends(_workspace)]


def run_folder_of(
    run_id: Annotated[str, Path(max_length=200)], workspace: WorkspaceDep
) -> RunFolder:
    try:
        folder = workspace.store.runs.folder_of(run_id)
    except UsageError:
        folder = None
    results = workspace.workdir.results.resolve()
    if folder is None or not folder.path.resolve().is_relative_to(results):
        raise HTTPException(404, f"There is no run {run_id!r}.")
    return folder


RunFolderDep = Annotated[RunFolder, Depends(run_folder_of)]
"""The folder of the path's `{run_id}`, or a 404."""
