import numpy as np
import pytest
from pytest import approx

from tests.support.sounds import RATE, click, hiss, ms_of, silence, sound, speech
from voxarena.audio.sound import Sound
from voxarena.audio.speech import find_speech
from voxarena.reference.voice import RATE as REFERENCE_RATE
from voxarena.reference.voice import unbroken_speech


@pytest.mark.parametrize("margin_ms", [200, 1000])
@pytest.mark.parametrize("name", ["word", "question", "reply"])
def test_steady_noise_does_not_move_the_edges(name, margin_ms):
    clean = sound(silence(margin_ms), speech(name), silence(margin_ms))
    spans = find_speech(sound(clean.samples + hiss(clean.duration_ms, 0.002)))
    edges = (spans[0][0], spans[-1][1])
    assert edges == approx((margin_ms, margin_ms + ms_of(speech(name))), abs=5)


@pytest.mark.parametrize("level", [0.0003, 0.001])
@pytest.mark.parametrize("name", ["word", "question", "reply"])
def test_a_telephone_lines_noise_after_speech_is_not_more_speech(name, level):
    clean = sound(silence(800), speech(name) * 0.6, silence(1300)).at_rate(8000).samples
    for seed in range(4):
        noise = np.random.default_rng(seed).normal(0, level, len(clean)).astype(np.float32)
        end = find_speech(Sound(clean + noise, 8000))[-1][1]
        assert end == approx(800 + ms_of(speech(name)), abs=15)


def tone(hertz):
    return (0.3 * np.sin(np.arange(2 * RATE) * 2 * np.pi * hertz / RATE)).astype(np.float32)


@pytest.mark.parametrize(
    "samples",
    [silence(0), silence(900), silence(900) + 0.2, hiss(2000, 0.05), click(900), tone(440)],
    ids=["empty", "silence", "offset", "hiss", "click", "tone"],
)
def test_other_sounds_are_not_speech(samples):
    assert find_speech(sound(samples)) == []


@pytest.mark.parametrize("offset", [0, 0.05])
def test_neither_lopsided_speech_nor_an_offset_makes_silence_sound(offset):
    voice = speech("reply") + 0.03 * (np.abs(speech("reply")) < 0.1)
    spans = find_speech(sound(sound(silence(60), voice, silence(60)).samples + offset))
    assert (spans[0][0], spans[-1][1]) == approx((60, 60 + ms_of(voice)), abs=5)


@pytest.mark.parametrize("cut_ms", range(700, 1500, 100))
def test_speech_that_is_cut_off_ends_at_the_cut(cut_ms):
    dense = Sound(unbroken_speech(cut_ms).astype(np.float32) / 2, REFERENCE_RATE)
    assert find_speech(dense)[-1][1] == approx(cut_ms, abs=5)
