import pytest

from voxarena.audio.sound import Sound
from voxarena.providers.bot.cutter import Cutter
from voxarena.reference.voice import RATE, unbroken_speech


@pytest.mark.parametrize("gain", [1, 0.02])
def test_dense_speech_never_passes_for_quiet_even_after_a_louder_reply(gain):
    cutter, now_ms = Cutter(RATE), 0
    for level in (0.5, 0.5 * gain):
        cutter.start(now_ms)
        speech = Sound(unbroken_speech(3000) * level, RATE)
        for ms in range(0, 3000, 20):
            list(cutter.take(speech.between(ms, ms + 20).pcm(), now_ms + ms))
            assert cutter.is_sounding(now_ms + ms), ms
        now_ms += 5000
