"""A two-channel recording of any length, decoded a block at a time.

Both channels come from one stream, so an encoder's delay moves neither against the other.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

import av
import numpy as np
import soundfile
import soxr
from av.container import InputContainer

from voxarena.audio.files import check_is_whole, check_not_empty
from voxarena.audio.silero import RATE
from voxarena.audio.sound import Samples
from voxarena.core.errors import FileError
from voxarena.core.limits import MAX_CALL_S, MAX_RECORDING_BYTES

SUFFIXES = (".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".m4a")

# FFmpeg also reads playlists, which name other files and addresses.
_OPTIONS = {"format_whitelist": "wav,w64,flac,mp3,ogg,mov", "protocol_whitelist": "none"}
_RATES = range(4_000, 768_001)
_BLOCK_SAMPLES = 2**16
_SLACK_S = 0.25
# Lossy codecs overshoot full scale a little. Only a float file goes further.
_OVERSHOOT = 1.5
_TOO_LONG = f"the recording is longer than the limit of {MAX_CALL_S // 3600} hours"
_MONO = (
    "it is mono, so it cannot be timed: with both voices in one channel, nothing shows who spoke "
    "when, or who spoke over whom. Export the call with each party in a channel of its own"
)


def decode_stereo(source: Path, target: Path, *, swap: bool, on: Callable[[float], None]) -> None:
    """Write 16-bit WAV of 16 kHz at most. `on` is told the share that is done."""
    peak = _convert(source, target, swap, 1, on)
    if peak > _OVERSHOOT:
        _convert(source, target, swap, 1 / peak, on)


def _convert(
    source: Path, target: Path, swap: bool, gain: float, on: Callable[[float], None]
) -> float:
    with _open(source) as container:
        stream = _stereo_stream(source, container)
        rate = min(stream.rate, RATE)
        resampler = soxr.ResampleStream(stream.rate, rate, 2)
        expected_s = float((stream.duration or 0) * (stream.time_base or 0))
        if _declares_length(container, stream) and expected_s > MAX_CALL_S:
            raise FileError(source, _TOO_LONG)
        peak = done_s = 0.0
        with soundfile.SoundFile(target, "w", rate, 2, "PCM_16", format="WAV") as file:
            for block in _blocks(source, container, stream):
                peak = max(peak, float(np.abs(block).max()))
                if not np.isfinite(block).all():
                    raise FileError(source, "some samples are not finite numbers")
                if (done_s := done_s + len(block) / stream.rate) > MAX_CALL_S + _SLACK_S:
                    raise FileError(source, _TOO_LONG)
                file.write(resampler.resample_chunk((block[:, ::-1] if swap else block) * gain))
                on(min(1, done_s / expected_s) if expected_s else 0)
            file.write(resampler.resample_chunk(np.zeros((0, 2), np.float32), last=True))
        if _declares_length(container, stream) and done_s < expected_s - _SLACK_S:
            cause = f"the file is cut short: it holds {done_s:.1f} s of {expected_s:.1f} s"
            raise FileError(source, cause)
    if not done_s:
        raise FileError(source, "the file holds no audio")
    return peak


@contextmanager
def _open(path: Path) -> Iterator[InputContainer]:
    try:
        check_not_empty(path)
        if path.stat().st_size > MAX_RECORDING_BYTES:
            raise FileError(path, f"the file is over the limit of {MAX_RECORDING_BYTES >> 30} GB")
        # By descriptor, so that the content decides the format and the name does not.
        named = path.open("rb")
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error
    with named, open(named.fileno(), "rb", closefd=False) as file:
        try:
            container = av.open(file, "r", container_options=_OPTIONS, metadata_errors="ignore")
        except (av.FFmpegError, OSError) as error:
            cause = "it is damaged, or is not WAV, FLAC, MP3, Ogg or M4A audio"
            raise FileError(path, cause) from error
        with container:
            if container.format.name == "wav":
                check_is_whole(path)
            yield container


def _stereo_stream(path: Path, container: InputContainer) -> av.AudioStream:
    streams = container.streams.audio
    if len(streams) > 1:
        cause = f"it has {len(streams)} audio tracks. Export one track, with two channels"
        raise FileError(path, cause)
    if not streams or streams[0].codec_context is None or not streams[0].channels:
        raise FileError(path, "the file holds no audio that can be decoded")
    stream = streams[0]
    if stream.channels == 1:
        raise FileError(path, _MONO)
    if stream.channels > 2:
        cause = f"it has {stream.channels} channels. Export two: the caller's and the agent's"
        raise FileError(path, cause)
    if stream.rate not in _RATES:
        raise FileError(path, f"a sample rate of {stream.rate} Hz cannot carry speech")
    return stream


def _declares_length(container: InputContainer, stream: av.AudioStream) -> bool:
    """An MP3 without its encoder's header has only a guess from its first frames' bit rate."""
    name = container.format.name
    return name != "wav" and (name != "mp3" or bool(stream.start_time))


def _blocks(path: Path, container: InputContainer, stream: av.AudioStream) -> Iterator[Samples]:
    floats = av.AudioResampler("flt", frame_size=_BLOCK_SAMPLES)
    rate, first_s, done_s = stream.rate, None, 0.0
    try:
        for frame in container.decode(stream):
            if frame.rate != rate or frame.layout.nb_channels != 2:
                raise FileError(path, f"its rate or its channels change at {done_s:.1f} s")
            if (stamp_s := frame.time) is not None:
                first_s = stamp_s if first_s is None else first_s
                # Closing up a hole would shorten whatever wait it fell in.
                if stamp_s - first_s - done_s > _SLACK_S:
                    raise FileError(path, f"it is damaged: audio is missing at {done_s:.1f} s")
            done_s += frame.samples / rate
            frame.pts = None
            yield from map(_samples, floats.resample(frame))
        yield from map(_samples, floats.resample(None))
    except av.FFmpegError as error:
        raise FileError(path, f"it is damaged or cut short at {done_s:.1f} s") from error


def _samples(frame: av.AudioFrame) -> Samples:
    return cast(Samples, frame.to_ndarray()).reshape(-1, 2)
