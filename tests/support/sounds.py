"""Synthetic speech that starts and ends abruptly, so that its true edges are its ends."""

from functools import cache
from pathlib import Path

import numpy as np

from voxarena.audio.files import read_sound
from voxarena.audio.sound import Sound

RATE = 24_000


@cache
def speech(name):
    """`word`, `question` or `reply`."""
    return read_sound(Path(__file__).with_name("speech") / f"{name}.flac").samples


def talk(ms, name="reply"):
    samples = np.resize(speech(name), round(ms * RATE / 1000))
    # A pause at the very end would move the true edge.
    loud = speech("word")[: RATE // 5]
    samples[-len(loud) :] = loud
    return samples


def silence(ms):
    return np.zeros(round(ms * RATE / 1000), np.float32)


def hiss(ms, level=0.003):
    return np.random.default_rng(0).normal(0, level, len(silence(ms))).astype(np.float32)


def click(ms):
    samples = silence(ms)
    samples[2400:2448] = 0.5
    return samples


def sound(*parts):
    return Sound(np.concatenate(parts), RATE)


def ms_of(samples):
    return len(samples) * 1000 / RATE
