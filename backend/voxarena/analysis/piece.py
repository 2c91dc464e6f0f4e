"""One stretch of a recording: its two voices apart, and where each speaks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import soundfile

from voxarena.analysis.bleed import Voice, separate
from voxarena.analysis.leak import LONGEST_DELAY_S, Leak
from voxarena.audio.sound import Samples, Sound
from voxarena.audio.spectra import energy_of
from voxarena.audio.speech import find_speech_in_each
from voxarena.core.events import Span

_SLICE_S = 20
_MARGIN_S = 2 * LONGEST_DELAY_S
_LEVELS_PER_S = 50


@dataclass(frozen=True)
class Part:
    """Of one channel."""

    speech: list[Span]
    levels: Samples
    """The energy of each `level_step`."""
    leak: Leak | None
    """The strongest."""
    peak: float


@dataclass(frozen=True)
class Piece:
    frames: Samples
    """Both channels, less their bleed."""
    parts: list[Part]
    products: Samples
    """Of each channel with each, as they came."""


def level_step(rate: int) -> int:
    return rate // _LEVELS_PER_S


def cut_up(start: int, end: int, longest_s: int, rate: int) -> Iterator[tuple[int, int]]:
    """Into ranges of about one length, at whole steps of the level."""
    count, step = math.ceil((end - start) / (longest_s * rate)), level_step(rate)
    cuts = [start + (end - start) * index // count // step * step for index in range(count)]
    return pairwise([*cuts, end])


def hear_piece(path: Path, start: int, end: int) -> Piece:
    with soundfile.SoundFile(path) as file:
        rate = file.samplerate
        first = file.seek(max(0, start - _MARGIN_S * rate))
        raw = file.read(end + _MARGIN_S * rate - first, "float32").T.copy()
    centred = raw - raw.mean(axis=1, keepdims=True)
    voices = separate(raw[0], raw[1], rate)
    own = slice(start - first, end - first)
    parts = [
        Part(
            speech=speech,
            levels=_levels(voice.samples[own], level_step(rate)),
            leak=max(voice.leaks, key=lambda leak: leak.gain, default=None),
            peak=float(np.abs(samples).max()),
        )
        for voice, speech, samples in zip(
            voices, _speech(voices, own, first, rate), centred, strict=True
        )
    ]
    frames = np.column_stack([voice.samples[own] for voice in voices])
    return Piece(frames, parts, np.einsum("it,jt->ij", centred, centred, dtype=np.float64))


def _levels(samples: Samples, step: int) -> Samples:
    frames = np.pad(samples, (0, -len(samples) % step), "edge").reshape(-1, step)
    return energy_of(frames - frames.mean(axis=1, keepdims=True))


def _speech(voices: tuple[Voice, Voice], own: slice, at: int, rate: int) -> list[list[Span]]:
    """Silero is quicker on several slices side by side than on one long stream."""
    margin = _MARGIN_S * rate
    slices = list(product((0, 1), cut_up(own.start, own.stop, _SLICE_S, rate)))
    sounds = [
        Sound(voices[side].for_detection[max(0, start - margin) : end + margin], rate)
        for side, (start, end) in slices
    ]
    speech: list[list[Span]] = [[], []]
    for (side, (start, end)), spans in zip(slices, find_speech_in_each(sounds), strict=True):
        zero_ms, from_ms, to_ms = (
            (at + sample) * 1000 / rate for sample in (max(0, start - margin), start, end)
        )
        within = [(max(from_ms, zero_ms + a), min(to_ms, zero_ms + b)) for a, b in spans]
        speech[side] += [(a, b) for a, b in within if a < b]
    return speech
