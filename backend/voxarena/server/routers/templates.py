"""The built-in templates and the workdir's."""

from pathlib import Path

from fastapi import APIRouter
from pydantic import BaseModel

from voxarena.catalog.parsing import read_document
from voxarena.catalog.scripts import script_from
from voxarena.catalog.templates import template_from
from voxarena.core.agent import ToolDeclaration
from voxarena.core.errors import UsageError
from voxarena.server.deps import WorkspaceDep
from voxarena.server.editors.shelf import Shelf, described, turns_of
from voxarena.server.paging import Paged, PagingDep

router = APIRouter(prefix="/templates", tags=["templates"])


class TemplateEntry(BaseModel):
    id: str
    file: str
    built_in: bool
    active: bool
    """It is the ACTIVE_TEMPLATE."""
    name: str | None = None
    description: str | None = None
    tools: list[ToolDeclaration] = []
    turns: int | None = None
    """Of its own script."""
    error: str | None = None
    """Why it cannot be run."""


@router.get("")
def list_templates(workspace: WorkspaceDep, paging: PagingDep) -> Paged[TemplateEntry]:
    shelf = Shelf(workspace.workdir, "template")
    active = workspace.settings.get("ACTIVE_TEMPLATE") or ""
    page = paging.of(shelf.named())
    entries = [_entry(shelf, name, path, active) for name, path in page.items]
    return Paged(items=entries, total=page.total)


def _entry(shelf: Shelf, name: str, path: Path, active: str) -> TemplateEntry:
    entry = TemplateEntry(
        id=name,
        file=shelf.file_of(path),
        built_in=shelf.is_built_in(path),
        active=name.casefold() == active.casefold(),
    )
    try:
        file = template_from(read_document(path), read_handlers=False)
        entry.name, entry.description = file.template.name, file.template.description
        entry.tools = [
            ToolDeclaration(
                name=tool.name, description=tool.description, parameters=tool.parameters
            )
            for tool in file.template.tools
        ]
        turns = turns_of(shelf.workdir, file)
        entry.turns = len(script_from(turns).turns) if turns else 0
    except UsageError as error:
        entry.error = described(shelf.workdir, error)
    return entry
