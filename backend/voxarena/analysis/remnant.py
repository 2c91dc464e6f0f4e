"""What is left of bleed after it was subtracted: a room's echo, a codec's noise.

Speech detection hears even a faint voice, so a remnant is covered with the channel's own noise.
"""

import numpy as np

from voxarena.analysis.leak import Leak
from voxarena.audio.sound import Samples
from voxarena.audio.spectra import TINY, delayed, filtered, frames_of, power_of, spectra_of
from voxarena.audio.speech import runs_of

_STEP_S = 0.008
_BAND_EDGES_HZ = (100, 300, 550, 850, 1_250, 1_800, 2_500, 3_400, 5_000)
_ECHO_DB_PER_S = 150
_ECHO_S = 0.32
_ACTIVE = 10 ** (-25 / 10)
_MAYBE_OWN = 10 ** (6 / 10)
_SURELY_OWN = 10 ** (15 / 10)
_NEGLIGIBLE = 10 ** (-15 / 10)
_NOISE_SAMPLES = 2**16
_SURE_STEPS = 4
_QUIET_SHARE = 0.05


def cover_remnant(samples: Samples, source: Samples, leaks: list[Leak], rate: int) -> Samples:
    """`source` is the other voice, whose `leaks` were subtracted from the samples."""
    if not leaks:
        return samples
    step = round(_STEP_S * rate)
    cells = power_of(spectra_of(frames_of(samples, 2 * step, step)))
    heard = _in_bands(cells, rate)
    said = _with_echo(_in_bands(power_of(spectra_of(frames_of(source, 2 * step, step))), rate))
    quiet = heard.sum(axis=1) <= np.quantile(heard.sum(axis=1), _QUIET_SHARE)
    noise = heard[quiet].mean(axis=0) + TINY
    gain = max(leak.gain for leak in leaks)
    arrivals = [delayed(said, round(leak.lag / step)) for leak in leaks]
    remnant = np.max([other * _coupling(heard, other, gain) for other in arrivals], axis=0)
    # One band alone rises by chance. A voice raises two.
    excess = np.sort(heard / (remnant + noise), axis=1)[:, -2]
    keep = (remnant < noise * _NEGLIGIBLE).all(axis=1).astype(np.float32)
    for first, last in runs_of(excess > _MAYBE_OWN):
        if np.count_nonzero(excess[first:last] > _SURELY_OWN) >= _SURE_STEPS:
            keep[first:last] = 1
    share = keep[:, None] + np.diff(keep, append=keep[-1:])[:, None] * np.arange(step) / step
    share = share.astype(np.float32).ravel()[: len(samples)]
    cover = _noise_like(cells[quiet].mean(axis=0), len(samples))
    covered: Samples = samples * share + cover * (1 - share)
    return covered


def _in_bands(cells: Samples, rate: int) -> Samples:
    hz_per_bin = rate / 2 / (cells.shape[1] - 1)
    edges = [round(hz / hz_per_bin) for hz in _BAND_EDGES_HZ if hz < rate * 0.45]
    return np.add.reduceat(cells, edges, axis=1)


def _with_echo(bands: Samples) -> Samples:
    """Each sound from a step before it starts until its echo has died away."""
    smeared = bands.copy()
    smeared[:-1] = np.maximum(bands[:-1], bands[1:])
    reach = 1
    while reach * _STEP_S < _ECHO_S:
        decay = 10 ** (-_ECHO_DB_PER_S * reach * _STEP_S / 10)
        smeared[reach:] = np.maximum(smeared[reach:], smeared[:-reach] * decay)
        reach *= 2
    return smeared


def _coupling(heard: Samples, other: Samples, gain: float) -> Samples:
    """By band: how much of the other voice is usually left, where only it speaks."""
    loudness = other.sum(axis=1)
    alone = (loudness > loudness.max() * _ACTIVE) & (heard.sum(axis=1) < loudness * gain)
    if not alone.any():
        return np.zeros(heard.shape[1], np.float32)
    heard, other = heard[alone], other[alone]
    strong = other >= np.median(other, axis=0)
    ratios = np.where(strong, heard / (other + TINY), np.nan)
    coupling: Samples = np.nanmedian(ratios, axis=0)
    return coupling


def _noise_like(spectrum: Samples, length: int) -> Samples:
    size = 2 * (len(spectrum) - 1)
    taps = np.fft.fftshift(np.fft.irfft(np.sqrt(spectrum / np.square(np.hanning(size)).sum())))
    white = np.random.default_rng(0).standard_normal(_NOISE_SAMPLES, np.float32)
    return np.resize(filtered(white, taps.astype(np.float32))[size:], length)
