"""Editing a script, a template or an agent. `file` is its path within that kind's folder."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import JsonValue

from voxarena.catalog.rewrite.file import refuse_unwritable
from voxarena.catalog.validation import Kind
from voxarena.core.errors import UsageError
from voxarena.core.model import Model
from voxarena.server.deps import WorkspaceDep
from voxarena.server.editors.desk import Desk, Opened
from voxarena.server.editors.findings import Findings
from voxarena.server.editors.shelf import Shelf, open_template

router = APIRouter(prefix="/documents/{kind}", tags=["documents"])


def _desk(kind: Kind, workspace: WorkspaceDep) -> Desk:
    return Desk(Shelf(workspace.workdir, kind), workspace.settings)


DeskDep = Annotated[Desk, Depends(_desk)]


class Draft(Model):
    file: str
    data: JsonValue


class DraftToCheck(Draft):
    template: str | None = None
    """For a script: the id of the template whose tools it should fit."""


class DraftToSave(Draft):
    version: str


class DraftToCreate(Draft):
    copy_of: str | None = None


@router.get("")
def open_document(desk: DeskDep, file: str) -> Opened:
    return desk.open(file)


@router.post("/check")
def check_document(desk: DeskDep, draft: DraftToCheck) -> Findings:
    """Writes nothing."""
    refuse_unwritable(draft.data, desk.shelf.own(draft.file))
    against = None
    if draft.template:
        # A template's faults are shown on its own page.
        with suppress(UsageError):
            against = open_template(desk.shelf.workdir, draft.template).template
    return desk.review(draft.file, draft.data).findings(against)


@router.put("")
def save_document(desk: DeskDep, draft: DraftToSave) -> Opened:
    """409 if the file is no longer at that version, and 422 if the draft has an error."""
    refuse_unwritable(draft.data, desk.shelf.own(draft.file))
    return desk.save(draft.file, draft.version, draft.data)


@router.post("", status_code=201)
def create_document(desk: DeskDep, draft: DraftToCreate) -> Opened:
    """409 if the name is taken."""
    refuse_unwritable(draft.data, desk.shelf.own(draft.file))
    return desk.create(draft.file, draft.data, draft.copy_of)


@router.delete("", status_code=204)
def delete_document(desk: DeskDep, file: str, version: str) -> None:
    desk.delete(file, version)
