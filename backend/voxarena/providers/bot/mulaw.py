"""G.711 μ-law, by table. Python 3.13 dropped the standard library's codec."""

import numpy as np
from numpy.typing import NDArray

_BIAS = 0x84
_LOUDEST = 32_635


def _decoding() -> NDArray[np.int16]:
    code = ~np.arange(256) & 0xFF
    magnitude = ((((code & 0x0F) << 3) + _BIAS) << (code >> 4 & 7)) - _BIAS
    return np.asarray(np.where(code & 0x80, -magnitude, magnitude), "<i2")


def _encoding() -> NDArray[np.uint8]:
    sample = np.arange(2**16).astype(np.int16).astype(np.int32)
    biased = np.minimum(np.abs(sample), _LOUDEST) + _BIAS
    segment = np.frexp(biased)[1] - 8
    code = np.where(sample < 0, 0x80, 0) | segment << 4 | (biased >> (segment + 3)) & 0x0F
    return np.asarray(~code & 0xFF, np.uint8)


_DECODING, _ENCODING = _decoding(), _encoding()


def to_mulaw(pcm: bytes) -> bytes:
    return bytes(_ENCODING[np.frombuffer(pcm, "<u2")].data)


def from_mulaw(encoded: bytes) -> bytes:
    return bytes(_DECODING[np.frombuffer(encoded, np.uint8)].data)
