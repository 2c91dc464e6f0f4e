"""Puts a recording's speech into words."""

from collections.abc import Callable
from typing import Literal

from voxarena.analysis.floor import Floor, Stretch
from voxarena.core.errors import UsageError
from voxarena.scoring.recording import Recording

_Speaker = Literal["caller", "agent"]

# Edges are placed by loudness, and a soft first or last sound helps Whisper.
_MARGIN_MS = 150
_AT_ONCE_MS = 25_000


def transcribe(
    floor: Floor,
    recording: Recording,
    on: Callable[[Literal["downloading", "transcribing"], float], None],
) -> str | None:
    """Gives each remark and reply its text. Returns the reason if the model cannot be had."""
    from voxarena.speech.models import DEFAULT_WHISPER, whisper_download
    from voxarena.speech.whisper import load_whisper

    try:
        if not (download := whisper_download(DEFAULT_WHISPER)).is_cached:
            on("downloading", 0)
            download.fetch()
        on("transcribing", 0)
        whisper = load_whisper()
    except (UsageError, OSError, RuntimeError) as error:
        # CTranslate2 raises RuntimeError for a damaged model.
        return str(error)
    sides: dict[_Speaker, list[Stretch]] = {"caller": floor.remarks, "agent": floor.replies}
    total, done = sum(map(len, sides.values())), 0
    for side, stretches in sides.items():
        for stretch in stretches:
            texts = []
            for start_ms, end_ms in _portions(stretch):
                on("transcribing", done / total)
                span = start_ms - _MARGIN_MS, min(end_ms + _MARGIN_MS, floor.duration_ms)
                texts.append(whisper.transcribe(recording.sound(side, span)))
            stretch.text = " ".join(filter(None, texts)) or None
            done += 1
    return None


def _portions(stretch: Stretch) -> list[tuple[float, float]]:
    """Cut at pauses, so that a monologue is not held in memory."""
    portions = stretch.speech[:1]
    for start, end in stretch.speech[1:]:
        if end - portions[-1][0] > _AT_ONCE_MS:
            portions.append((start, end))
        else:
            portions[-1] = portions[-1][0], end
    return portions
