"""The caller's audio for a turn that is being edited. These routes run off the loop, on threads."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import JsonValue

from voxarena.catalog.document import Document, Node
from voxarena.catalog.scripts import check_id, script_from
from voxarena.core.errors import FileError, UsageError
from voxarena.core.model import Model
from voxarena.server.deps import WorkspaceDep
from voxarena.server.editors.shelf import Shelf
from voxarena.server.editors.voices import keep_recording, sound_of

router = APIRouter(prefix="/clips", tags=["clips"])

HoldsTurns = Literal["script", "template"]


class TurnToHear(Model):
    kind: HoldsTurns
    file: str
    id: str
    text: str | None = None
    audio: str | None = None
    behavior: JsonValue = None
    """As it stands in the script."""


class KeptClip(Model):
    audio: str
    """The turn plays it once this is saved as its `audio`."""


class Wav(Response):
    media_type = "audio/wav"


@router.post("/preview", response_class=Wav)
def preview_clip(workspace: WorkspaceDep, turn: TurnToHear) -> Wav:
    """What a call would play for this turn: its recording, else its text through TTS."""
    path = Shelf(workspace.workdir, turn.kind).own(turn.file)
    draft = Document(Node.of([turn.model_dump(exclude={"kind", "file"})]), path)
    try:
        checked = script_from(draft, excerpt=True).turns[0]
        return Wav(sound_of(workspace.workdir, path, checked, workspace.settings))
    except FileError as error:
        raise UsageError(error.cause) from error


@router.post("", status_code=201)
def upload_clip(
    workspace: WorkspaceDep,
    kind: Annotated[HoldsTurns, Form()],
    file: Annotated[str, Form()],
    turn: Annotated[str, Form()],
    clip: UploadFile,
    aside: Annotated[bool, Form(description="A cough or a hum need not be speech.")] = False,
) -> KeptClip:
    """Keeps WAV, FLAC, Ogg or MP3 that holds speech, as a new file beside the script."""
    path = Shelf(workspace.workdir, kind).own(file)
    check_id(Document(Node(turn), Path(file)), Node(turn), turn)
    return KeptClip(audio=keep_recording(workspace.workdir, path, turn, clip.file, aside))
