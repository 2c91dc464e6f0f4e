import numpy as np

from tests.support.models import have_models
from voxarena.audio.sound import Sound
from voxarena.providers.cascade.keyless import sounds_finished
from voxarena.speech.piper import load_piper


def test_the_real_model_tells_a_whole_question_from_one_broken_off(need):
    need(have_models(), "the models cannot be downloaded")
    whole = load_piper("en_US-ljspeech-medium").synthesize("What desserts do you have?")
    turns = [whole.between(0, whole.duration_ms * share).at_rate(16_000) for share in (1, 0.7)]
    padded = [Sound(np.pad(each.samples, (5000, 3500)), each.rate) for each in turns]
    assert [sounds_finished(each) for each in padded] == [True, False]
