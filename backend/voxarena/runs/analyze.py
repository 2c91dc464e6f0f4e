"""Stores a real two-channel recording as a run."""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Literal

from voxarena.analysis.findings import check_two_voices, notices_of
from voxarena.analysis.floor import Floor
from voxarena.analysis.listen import Heard, listen
from voxarena.analysis.retell import events_of, turns_of
from voxarena.audio.stereo import decode_stereo
from voxarena.core.agent import Agent
from voxarena.core.errors import FileError
from voxarena.core.manifest import Manifest
from voxarena.core.provider import Capabilities
from voxarena.core.script import Script, Turn
from voxarena.core.spec import IMPORTED_PROVIDER, ClipOrigin, Imported, RunSpec, Side
from voxarena.core.template import Template
from voxarena.core.text import one_line
from voxarena.core.workdir import RunFolder
from voxarena.runs.analyze_words import transcribe
from voxarena.runs.judging import JudgingStep
from voxarena.runs.plan import new_run_id, pending_manifest
from voxarena.runs.rescore import log_never_placed
from voxarena.runs.workspace import Workspace
from voxarena.scoring.recording import Recording
from voxarena.scoring.score import score

Stage = Literal["decoding", "timing", "downloading", "transcribing", "scoring"]
OnProgress = Callable[[Stage, float], None]
"""Takes the share of the stage that is done. It may block the work, or raise to end it."""

_ONLY_AUDIO = Capabilities(
    tools_visible=False,
    prompt_visible=False,
    transcript=False,
    usage=False,
    signals_response_end=False,
    streams_without_pause=True,
)


class Analyser:
    def __init__(self, workspace: Workspace, caller_side: Side, *, transcribe: bool) -> None:
        self._workspace = workspace
        self._caller_side = caller_side
        self._transcribe = transcribe
        self._judging = JudgingStep(workspace.settings)

    def analyse(self, path: Path, on: OnProgress, name: str | None = None) -> Manifest:
        """Raises FileError if the file cannot be timed, and then nothing is stored."""
        with self._new_run() as folder:
            heard = self._listen(path, folder, on)
            floor = Floor(heard.caller.speech, heard.agent.speech, heard.duration_ms)
            notices = list(notices_of(heard))
            if self._transcribe and (problem := transcribe(floor, Recording(folder, []), on)):
                notices.append(f"The recording was timed, but not transcribed. {problem}")
            on("scoring", 0)
            turns = turns_of(floor, folder.audio.name)
            log = events_of(floor, turns, heard.rate, notices)
            lines = "".join(event.model_dump_json() + "\n" for event in log)
            folder.events.write_text(lines, encoding="utf-8")
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            manifest = self._score(folder, name or path.name, digest, turns)
            manifest = self._judging.apply(manifest, folder)
            self._workspace.store.runs.save(manifest)
        return manifest

    def store_refusal(self, error: FileError) -> Manifest:
        """A failed run, so that the files beside it are not taken for the whole folder."""
        with self._new_run() as folder:
            message = one_line(f"{error.path.name}: {error.cause}.")
            log_never_placed(folder, "bad_recording", message)
            manifest = self._score(folder, error.path.name, None, [])
            self._workspace.store.runs.save(manifest)
        return manifest

    @contextmanager
    def _new_run(self) -> Iterator[RunFolder]:
        folder = self._workspace.workdir.run_folder(IMPORTED_PROVIDER, new_run_id())
        folder.path.mkdir(parents=True)
        try:
            yield folder
        finally:
            if not folder.manifest.exists():
                shutil.rmtree(folder.path, ignore_errors=True)

    def _listen(self, path: Path, folder: RunFolder, on: OnProgress) -> Heard:
        decoded = folder.path / ".decoded.wav"
        decode_stereo(path, decoded, swap=self._caller_side == "right", on=partial(on, "decoding"))
        heard = listen(decoded, folder.audio, partial(on, "timing"))
        decoded.unlink()
        check_two_voices(path, heard, self._caller_side)
        return heard

    def _score(
        self, folder: RunFolder, name: str, digest: str | None, turns: list[Turn]
    ) -> Manifest:
        name = one_line(name)
        spec = RunSpec(
            run_id=folder.path.name,
            agent=Agent(name=IMPORTED_PROVIDER, provider=IMPORTED_PROVIDER),
            capabilities=_ONLY_AUDIO,
            template=Template(id=IMPORTED_PROVIDER, name="Real recording", system_prompt=""),
            script=Script(name=name, turns=turns),
            clips={turn.id: ClipOrigin(kind="recording", sha256=digest or "") for turn in turns},
            imported=Imported(file=name, sha256=digest, caller_side=self._caller_side),
        )
        return score(pending_manifest(spec), Recording.read(folder))
