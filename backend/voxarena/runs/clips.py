"""Each turn's audio: its own file, else the one named after it, else its text through TTS."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voxarena.audio.clip import Clip
from voxarena.audio.files import read_sound, rendered_by_us, rendered_for_other_text
from voxarena.audio.speech import find_speech
from voxarena.core.errors import FileError
from voxarena.core.limits import MAX_AUDIO_FILE_BYTES, MAX_CLIP_S
from voxarena.core.script import Script, Turn
from voxarena.core.spec import ClipOrigin
from voxarena.settings import Settings
from voxarena.speech.tts import Rendering, missing_voices, render_speech

# No line carries more, and a long script at studio rates would fill the memory.
_HIGHEST_RATE = 48_000


def prepare_clips(script: Script, settings: Settings) -> dict[str, Clip]:
    """By turn id. A bad recording is found before anything is synthesised."""
    clips = load_recordings(script)
    if unrecorded := [turn for turn in script.turns if turn.id not in clips]:
        rendering = render_speech((turn.text or "" for turn in unrecorded), settings)
        for turn in unrecorded:
            with _blaming(script, turn, f"its text, as {rendering.engine} speaks it"):
                clips[turn.id] = load_clip(rendering.files[turn.text or ""], rendering)
    return {turn.id: clips[turn.id] for turn in script.turns}


def missing_caller_models(script: Script, settings: Settings) -> list[str]:
    """What `prepare_clips` would download. Checks the recordings, as it would."""
    recorded = load_recordings(script)
    texts = [turn.text or "" for turn in script.turns if turn.id not in recorded]
    return missing_voices(texts, settings) if texts else []


def load_recordings(script: Script) -> dict[str, Clip]:
    """Check and load the turns that have a file to play. Synthesises nothing."""
    clips = {}
    for turn in script.turns:
        if path := recording_of(script, turn):
            with _blaming(script, turn, str(path)):
                if not (turn.text and rendered_for_other_text(path, turn.text)):
                    clips[turn.id] = load_clip(path)
    return clips


def recording_of(script: Script, turn: Turn) -> Path | None:
    folder = script.source.parent if script.source else Path()
    if turn.audio:
        # A script written on Windows must play in CI.
        return folder / turn.audio.replace("\\", "/")
    if script.source:
        for suffix in ("wav", "WAV"):
            path = folder / "audio" / f"{turn.id}.{suffix}"
            if path.exists() or path.is_symlink():
                return path
    return None


def load_clip(path: Path, rendering: Rendering | None = None) -> Clip:
    if path.is_file() and path.stat().st_size > MAX_AUDIO_FILE_BYTES:
        raise FileError(path, f"the file is over the limit of {MAX_AUDIO_FILE_BYTES >> 20} MB")
    sound = read_sound(path, MAX_CLIP_S)
    sound = sound.at_rate(min(sound.rate, _HIGHEST_RATE))
    speech = find_speech(sound)
    if not speech:
        raise FileError(path, "no speech can be heard in it")
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    origin = (
        ClipOrigin(kind="tts", sha256=digest, engine=rendering.engine, voice=rendering.voice)
        if rendering
        else ClipOrigin(kind="recording", sha256=digest, synthetic=rendered_by_us(path))
    )
    return Clip(sound, speech, origin)


@contextmanager
def _blaming(script: Script, turn: Turn, audio: str) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        cause = f"turn {turn.id}: {audio}: {error.cause}"
        raise FileError(script.source or "script", cause, script.lines.get(turn.id)) from error
