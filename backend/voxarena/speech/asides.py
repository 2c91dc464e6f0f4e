"""A hum and a cough, which no text-to-speech engine makes. Both are synthesised here."""

import re

import numpy as np
from numpy.typing import NDArray

from voxarena.audio.sound import Sound

Wave = NDArray[np.float64]
Resonances = tuple[tuple[float, float, float], ...]
"""Each is a centre and a width in Hz, and a gain."""

_RATE = 24_000
_THROAT: Resonances = ((520, 160, 1), (1400, 300, 0.55), (2500, 450, 0.3), (3800, 900, 0.12))
_NOSE: Resonances = ((260, 110, 1), (1100, 200, 0.03), (2200, 250, 0.021))
_HUM = re.compile(r"m+\W?h+m+\W*", re.IGNORECASE)


def is_hum(text: str) -> bool:
    """Engines spell "mm-hm" out, letter by letter."""
    return bool(_HUM.fullmatch(text.strip()))


def hum() -> Sound:
    """Two nasal syllables with a breath between them. The second one rises."""
    ms = _times_ms(560)
    pitch_hz = np.interp(ms, [0, 200, 290, 420, 560], [190, 179, 218, 238, 270])
    phase = 2 * np.pi * np.cumsum(pitch_hz) / _RATE
    voice = sum(_gain(n * pitch_hz, _NOSE) * np.sin(n * phase) / n**0.5 for n in range(1, 18))
    voice *= np.interp(ms, [0, 30, 170, 220, 270, 320, 490, 560], [0, 8, 8, 0.8, 0.8, 10, 9, 0])
    breath = _through(_noise(ms), _NOSE) * np.interp(ms, [180, 230, 280, 330], [0, 4, 4, 0])
    return _at_peak(voice + breath, 0.35)


def cough() -> Sound:
    gap = np.zeros_like(_times_ms(60))
    return _at_peak(np.concatenate([_burst(260, 230), gap, 0.7 * _burst(220, 190)]), 0.6)


def _burst(length_ms: int, pitch_hz: float) -> Wave:
    """An explosion of noise, which dies away into a moment of voice."""
    ms = _times_ms(length_ms)
    progress = ms / length_ms
    cycles = pitch_hz * ms / 1000 * (1 - 0.15 * progress)
    source = _noise(ms) + 4 * progress * (cycles % 1 - 0.5)
    edges = np.interp(ms, [0, 8, length_ms - 15, length_ms], [0, 1, 1, 0])
    return np.asarray(_through(source, _THROAT) * edges * np.exp(-2.2 * progress))


def _times_ms(length_ms: int) -> Wave:
    return np.linspace(0, length_ms, _RATE * length_ms // 1000, endpoint=False)


def _noise(like: Wave) -> Wave:
    return np.random.default_rng(0).normal(size=len(like))


def _gain(hz: NDArray[np.floating], resonances: Resonances) -> Wave:
    peaks = [gain / (1 + ((hz - centre) / width) ** 2) for centre, width, gain in resonances]
    return np.asarray(np.sum(peaks, axis=0))


def _through(source: Wave, resonances: Resonances) -> Wave:
    hz = np.fft.rfftfreq(len(source), 1 / _RATE)
    return np.asarray(np.fft.irfft(np.fft.rfft(source) * _gain(hz, resonances)))


def _at_peak(wave: Wave, peak: float) -> Sound:
    return Sound((wave * peak / np.abs(wave).max()).astype(np.float32), _RATE)
