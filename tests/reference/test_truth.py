"""The reference agent's account, on moments that the test chooses."""

import numpy as np
import pytest

from voxarena.reference.hearing import Hearing
from voxarena.reference.plan import Speech
from voxarena.reference.playout import Playout
from voxarena.reference.voice import RATE, Utterance, render


def one_second(voiced_from_s):
    return Utterance(bytes(2 * RATE), np.arange(int(voiced_from_s * RATE), RATE))


async def test_late_frames_do_not_move_the_callers_edges():
    samples = np.zeros(16_000, "<i2")
    samples[1600:4800] = 5000
    hearing = Hearing(16_000)
    for index, frame in enumerate(samples.reshape(-1, 320)):
        late_s = 0 if index == 2 else 0.03
        hearing.hear(frame.tobytes(), -10 + (index + 1) * 0.02 + late_s)
    assert await hearing.start_of_speech() == pytest.approx(-9.9)
    assert await hearing.end_of_speech(0.2) == pytest.approx(-9.7)


def test_audio_sent_at_once_plays_in_real_time_and_stops_when_cut():
    playout = Playout(one_second(voiced_from_s=0.25), free_at_s=0)
    playout.sent(RATE, 10)
    playout.sent(RATE, 10.01)
    assert playout.speech_s() == pytest.approx((10.25, 11), abs=1e-3)
    playout.cut(10.75)
    assert playout.speech_s() == pytest.approx((10.25, 10.75), abs=1e-3)
    playout.cut(10.1)
    assert playout.speech_s() is None


def test_audio_queues_behind_the_last_reply_and_a_stall_leaves_a_gap():
    playout = Playout(one_second(voiced_from_s=0), free_at_s=11)
    playout.sent(RATE, 10)
    playout.sent(RATE, 13)
    assert playout.speech_s() == pytest.approx((11, 13.5), abs=1e-3)


@pytest.mark.parametrize("padding", ["silence", "hiss", "click"])
def test_padding_is_not_speech(padding):
    utterance = render(Speech(duration_ms=500, padding_ms=400, padding=padding, level_db=-20))
    samples = np.frombuffer(utterance.pcm, "<i2")
    assert utterance.voiced[[0, -1]] * 1000 / RATE == pytest.approx([400, 900], abs=3)
    assert np.abs(samples).max() == pytest.approx(3277, abs=1)
    assert samples[: RATE * 4 // 10].any() == (padding != "silence")
