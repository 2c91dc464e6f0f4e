"""Speech as small MP3, which every browser plays. A constant rate makes seeking exact."""

import io
import math
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voxarena.core.errors import FileError

LEAD_MS = 69
"""The silence that the codec puts before the sound: 1,105 samples."""

_RATE = 16_000
_BYTES_PER_MS = 4
# libsndfile spreads its levels from 160 down to 8 kbit/s. This one is 32.
_LEVEL = 0.84
_HEADER_AND_PADDING_BYTES = 1_200
_BLOCK_FRAMES = 2**16


def mp3_size(duration_ms: float) -> int:
    """At most this many bytes."""
    return math.ceil(duration_ms * _BYTES_PER_MS) + _HEADER_AND_PADDING_BYTES


def mp3_of(path: Path, start_ms: float, end_ms: float) -> bytes:
    """A stretch of a recording, with its channels added together."""
    packed = io.BytesIO()
    try:
        with (
            soundfile.SoundFile(path) as file,
            soundfile.SoundFile(
                packed,
                "w",
                _RATE,
                1,
                format="MP3",
                bitrate_mode="CONSTANT",
                compression_level=_LEVEL,
            ) as mp3,
        ):
            start, end = (round(ms * file.samplerate / 1000) for ms in (start_ms, end_ms))
            file.seek(start)
            resampler = soxr.ResampleStream(file.samplerate, _RATE, 1)
            frames = min(end, file.frames) - start
            for block in file.blocks(_BLOCK_FRAMES, frames=frames, dtype="float32", always_2d=True):
                mp3.write(resampler.resample_chunk(block.sum(axis=1)).clip(-1, 1))
            mp3.write(resampler.resample_chunk(np.zeros(0, np.float32), last=True).clip(-1, 1))
    except soundfile.LibsndfileError as error:
        raise FileError(path, "the recording is missing or damaged") from error
    return packed.getvalue()
