"""The way by which one channel bleeds into the other: a delay and a filter."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import fft

from voxarena.audio.sound import Samples
from voxarena.audio.spectra import (
    TINY,
    Spectra,
    delayed,
    energy_of,
    filtered,
    frames_of,
    power_of,
    spectra_of,
)

LONGEST_DELAY_S = 1

# Channels that were recorded apart may be a little out of step.
_EARLIEST_S = 0.05
_SEARCH_FRAME_S = 0.25
_SEARCH_FRAMES = 32
# In standard deviations. Chance gives about 5 among so many lags.
_SIGNIFICANT = 8
_FIT_FRAME_S = 0.256
_FIT_FRAMES = 150
_FEWEST_FRAMES = 8
_COME_BACK = 10 ** (-6 / 10)
_NO_LEAK = 10 ** (-20 / 10)
_FIT_ROUNDS = 4
_BINS_PER_BAND = 32
_BEFORE_PEAK_S = 0.008
_AFTER_PEAK_S = 0.1
_ACTIVE = 10 ** (-30 / 10)
# A stronger one is the other channel's leak, read backwards.
_STRONGEST = 10 ** (-3 / 10)
_WEAKEST = 10 ** (-55 / 10)
_HIGHEST_PEAK = 10 ** (15 / 10)
_LEAST_REMOVED = 10 ** (-1 / 10)


@dataclass(frozen=True)
class Leak:
    lag: int
    """In samples, to its strongest part."""
    lead: int
    """How many of the taps come before that."""
    taps: Samples
    gain: float
    """Of power."""

    def of(self, source: Samples) -> Samples:
        return filtered(delayed(source, self.lag - self.lead), self.taps)


def find_leak(source: Samples, target: Samples, rate: int) -> Leak | None:
    """None unless the target holds a quieter copy of the source."""
    lag = _find_lag(source, target, rate)
    if lag is None:
        return None
    size = 2 ** round(np.log2(_FIT_FRAME_S * rate))
    sources = frames_of(delayed(source, lag), size, size // 4)
    targets = frames_of(target, size, size // 4)
    spoken, arrived = energy_of(sources), energy_of(targets)
    # The source may be only the target's own voice, come back. Such frames would mislead the fit.
    reach = (LONGEST_DELAY_S * rate + max(lag, 0)) // (size // 4)
    lately = sliding_window_view(np.pad(arrived, (reach, 0)), reach + 1).max(axis=1)
    chosen = _clearest(spoken, np.maximum(arrived, lately * _COME_BACK), _FIT_FRAMES)
    if len(chosen) < _FEWEST_FRAMES:
        chosen = _clearest(spoken, arrived, _FIT_FRAMES)
    if not len(chosen):
        return None
    # Frames from before the bleed began would outweigh all the others.
    shares = arrived[chosen] / spoken[chosen]
    chosen = chosen[shares > np.percentile(shares, 25) * _NO_LEAK]
    said, heard = spectra_of(sources[chosen])[:, 1:], spectra_of(targets[chosen])[:, 1:]
    cross, power = heard * said.conj(), power_of(said)
    lead, length = round(_BEFORE_PEAK_S * rate), round((_BEFORE_PEAK_S + _AFTER_PEAK_S) * rate)
    left = heard
    for _ in range(_FIT_ROUNDS):
        # Least squares that all but ignores the cells where the target's own voice is.
        bands = power_of(left).reshape(len(chosen), -1, _BINS_PER_BAND).mean(axis=2)
        weights = (1 / (bands + bands.mean() * 1e-7 + TINY)).repeat(_BINS_PER_BAND, axis=1)
        evidence = (weights * power).sum(axis=0)
        # Where the source is below the target's noise, the fit would only copy noise across.
        response = (weights * cross).sum(axis=0) / (evidence + len(chosen))
        # Where it hardly speaks, a rumble that both microphones hear would pass for a strong leak.
        ceiling = np.sqrt(_gain(response, power) * _HIGHEST_PEAK)
        response *= np.minimum(1, ceiling / (np.abs(response) + TINY))
        taps = np.roll(fft.irfft(np.pad(response, (1, 0))), lead)[:length].astype(np.float32)
        response = fft.rfft(np.roll(np.pad(taps, (0, size - length)), -lead))[1:]
        left = heard - response * said
    gain = _gain(response, power)
    kept = (power_of(left).sum(axis=1) + TINY) / (power_of(heard).sum(axis=1) + TINY)
    if not _WEAKEST < gain < _STRONGEST or np.percentile(kept, 25) > _LEAST_REMOVED:
        return None
    return Leak(lag, lead, taps, gain)


def _gain(response: Spectra, power: Samples) -> float:
    return float((power_of(response) * power).sum() / (power.sum() + TINY))


def _find_lag(source: Samples, target: Samples, rate: int) -> int | None:
    """The peak of the whitened cross-correlation (GCC-PHAT), if it stands out."""
    size, early = round(_SEARCH_FRAME_S * rate), round(_EARLIEST_S * rate)
    lags = early + LONGEST_DELAY_S * rate
    sources = frames_of(source, size, size)
    chosen = _clearest(energy_of(sources), energy_of(frames_of(target, size, size)), _SEARCH_FRAMES)
    if not len(chosen):
        return None
    padded = np.pad(target, (size // 2 + early, size + lags))
    targets = np.stack([padded[index * size :][: size + lags] for index in chosen])
    length = fft.next_fast_len(size + lags, real=True)
    cross = fft.rfft(targets, length) * spectra_of(sources[chosen], length).conj()
    whitened = (cross / (np.abs(cross) + TINY)).sum(axis=0)
    correlation = np.abs(fft.irfft(whitened)[:lags])
    peak = int(correlation.argmax())
    spread = np.sqrt(np.square(correlation).mean())
    return peak - early if correlation[peak] > _SIGNIFICANT * spread else None


def _clearest(source: Samples, target: Samples, most: int) -> NDArray[np.intp]:
    """Frames in which the source is speaking and is the louder, spread over all that there are."""
    found = np.flatnonzero((source > source.max() * _ACTIVE) & (source > target) & (target > 0))
    return found[np.linspace(0, len(found) - 1, min(most, len(found)), dtype=int)]
