"""Finds each side's speech in a two-channel WAV, a minute at a time."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from voxarena.analysis.piece import Part, cut_up, hear_piece, level_step
from voxarena.audio.spectra import TINY
from voxarena.audio.speech import SHORTEST_PAUSE_MS, join_spans
from voxarena.core.events import Span

# Bleed is measured afresh in each piece, since a caller moves, or turns the speaker on.
_PIECE_S = 60
_AT_ONCE = 2
# A whisper is some 20 dB below its speaker's voice. What is far fainter is someone else's.
_BACKGROUND = 10 ** (-30 / 10)


@dataclass(frozen=True)
class Bleed:
    gain_db: float
    delay_ms: float


@dataclass(frozen=True)
class Channel:
    speech: list[Span]
    bleed: Bleed | None
    """Of the other voice into this channel, where it was strongest."""
    peak: float


@dataclass(frozen=True)
class Heard:
    caller: Channel
    agent: Channel
    duration_ms: float
    rate: int
    likeness: float
    """The size of the correlation between the channels, as they came."""


def listen(source: Path, target: Path, on: Callable[[float], None]) -> Heard:
    """Also writes the recording again, less its bleed.

    `on` is told the share that is done, and no work goes on until it returns.
    """
    info = soundfile.info(source)
    rate, frames = info.samplerate, info.frames
    ranges = list(cut_up(0, frames, _PIECE_S, rate))
    parts, products = [], np.zeros((2, 2))
    with (
        soundfile.SoundFile(target, "w", rate, 2, "PCM_16", format="WAV") as cleaned,
        ThreadPoolExecutor(_AT_ONCE) as pool,
    ):
        for index in range(0, len(ranges), _AT_ONCE):
            on(index / len(ranges))
            some = ranges[index : index + _AT_ONCE]
            for piece in pool.map(lambda each: hear_piece(source, *each), some):
                cleaned.write(piece.frames)
                parts.append(piece.parts)
                products += piece.products
    caller, agent = (_channel([both[side] for both in parts], rate) for side in (0, 1))
    likeness = abs(products[0, 1]) / math.sqrt(products[0, 0] * products[1, 1] + TINY)
    return Heard(caller, agent, frames * 1000 / rate, rate, likeness)


def _channel(parts: list[Part], rate: int) -> Channel:
    leak = max((part.leak for part in parts if part.leak), key=lambda e: e.gain, default=None)
    bleed = Bleed(10 * math.log10(leak.gain + TINY), leak.lag * 1000 / rate) if leak else None
    return Channel(_foreground(parts, rate), bleed, max(part.peak for part in parts))


def _foreground(parts: list[Part], rate: int) -> list[Span]:
    spans = join_spans((span for part in parts for span in part.speech), SHORTEST_PAUSE_MS)
    if not spans:
        return []
    levels = np.concatenate([part.levels for part in parts])
    step_ms = level_step(rate) * 1000 / rate
    inside = [levels[int(start / step_ms) : math.ceil(end / step_ms)] for start, end in spans]
    usual = np.percentile(np.concatenate(inside), 90)
    return [
        (round(start, 1), round(end, 1))
        for (start, end), own in zip(spans, inside, strict=True)
        if np.percentile(own, 90) > usual * _BACKGROUND
    ]
