"""The workdir's scripts."""

from pathlib import Path

from fastapi import APIRouter
from pydantic import BaseModel

from voxarena.catalog.parsing import read_document
from voxarena.catalog.scripts import script_from
from voxarena.core.errors import UsageError
from voxarena.core.script import Turn
from voxarena.server.deps import WorkspaceDep
from voxarena.server.editors.shelf import Shelf, described, open_template, turns_of
from voxarena.server.paging import Paged, PagingDep

router = APIRouter(prefix="/scripts", tags=["scripts"])


class ScriptEntry(BaseModel):
    path: str
    """Relative to the workdir, as a launch names it."""
    file: str
    """Within the script folder."""
    name: str
    description: str | None = None
    turns: int | None = None
    simulated_calls: list[str] = []
    """For a simulated caller, in place of turns: each call's persona and scenario."""
    error: str | None = None
    """Why it cannot be run."""


@router.get("")
def list_scripts(workspace: WorkspaceDep, paging: PagingDep) -> Paged[ScriptEntry]:
    shelf = Shelf(workspace.workdir, "script")
    page = paging.of(shelf.own_files())
    return Paged(items=[_entry(shelf, path) for path in page.items], total=page.total)


@router.get("/turns")
def list_turns(
    workspace: WorkspaceDep,
    paging: PagingDep,
    script: str | None = None,
    template: str | None = None,
) -> Paged[Turn]:
    """The turns of the script at that `path`, else the template's own."""
    workdir = workspace.workdir
    if script:
        path = Shelf(workdir, "script").own(script.removeprefix(f"{workdir.script.name}/"))
        return paging.of(script_from(read_document(path)).turns)
    name = template or workspace.settings.require("ACTIVE_TEMPLATE")
    document = turns_of(workdir, open_template(workdir, name))
    return paging.of(script_from(document).turns if document else [])


def _entry(shelf: Shelf, path: Path) -> ScriptEntry:
    file = shelf.file_of(path)
    entry = ScriptEntry(
        path=f"{shelf.folder.name}/{file}", file=file, name=file.removesuffix(path.suffix)
    )
    try:
        script = script_from(read_document(path))
    except UsageError as error:
        entry.error = described(shelf.workdir, error)
    else:
        entry.name = script.name or entry.name
        entry.description, entry.turns = script.description, len(script.turns)
        entry.simulated_calls = [call.casting for call in script.calls() if call.casting]
    return entry
