"""Short-time spectra, and filtering."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import fft

from voxarena.audio.sound import Samples

Spectra = NDArray[np.complex64]

TINY = 1e-20


def frames_of(samples: Samples, size: int, hop: int) -> Samples:
    """A view, with frame n centred on sample n * hop."""
    return sliding_window_view(np.pad(samples, (size // 2, size // 2)), size)[::hop]


def spectra_of(frames: Samples, size: int | None = None) -> Spectra:
    window = np.hanning(frames.shape[1]).astype(np.float32)
    spectra: Spectra = fft.rfft(frames * window, size)
    return spectra


def power_of(spectra: Spectra) -> Samples:
    return np.square(spectra.real) + np.square(spectra.imag)


def energy_of(frames: Samples) -> Samples:
    energy: Samples = np.einsum("ij,ij->i", frames, frames)
    return energy


def delayed(samples: Samples, lag: int) -> Samples:
    """A negative lag moves them earlier."""
    margins = [(abs(lag), abs(lag))] + [(0, 0)] * (samples.ndim - 1)
    return np.pad(samples, margins)[abs(lag) - lag :][: len(samples)]


def filtered(samples: Samples, taps: Samples) -> Samples:
    """Convolves by overlap-save, and keeps the length."""
    size = 4 << (len(taps) - 1).bit_length()
    step = size - len(taps)
    blocks = sliding_window_view(np.pad(samples, (len(taps), step)), size)[::step]
    done: Samples = fft.irfft(fft.rfft(blocks) * fft.rfft(taps, size))
    return done[:, len(taps) :].ravel()[: len(samples)]
