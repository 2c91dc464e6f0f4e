"""The playback buffer, against a model that places every sample by itself."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from voxarena.call.loudspeaker import Loudspeaker
from voxarena.core.errors import CallError

# One sample a millisecond.
RATE = 1000

steps = st.lists(
    st.tuples(st.integers(0, 60), st.none() | st.tuples(st.sampled_from("abc"), st.integers(1, 90)))
)


@given(steps)
def test_every_sample_plays_once_in_order_and_as_soon_as_it_can(steps):
    speaker, now, heard, played = Loudspeaker(RATE), 0, b"", []
    model, next_value = {}, 1000
    for wait, chunk in [*steps, (10_000, None)]:
        now += wait
        while len(heard) // 2 + 20 <= now:
            heard += speaker.hear(20)
            played += speaker.take_played()
        if chunk is None:
            lost = {owner for at, (owner, _) in model.items() if at >= now}
            model = {at: sample for at, sample in model.items() if at < now}
            assert {cut.response_id: cut.played_ms for cut in speaker.interrupt(now)} == {
                owner: sum(each == owner for each, _ in model.values()) for owner in lost
            }
            continue
        owner, length = chunk
        values = np.arange(next_value, next_value + length, dtype="<i2")
        next_value += length
        start = max(now, max(model, default=-1) + 1)
        model |= {start + offset: (owner, value) for offset, value in enumerate(values)}
        speaker.play(owner, values.tobytes(), now)

    samples = np.frombuffer(heard, "<i2")
    assert {at: samples[at] for at in np.flatnonzero(samples)} == {
        at: value for at, (_, value) in model.items()
    }
    assert {at: owner for owner, (a, b) in played for at in range(int(a), int(b))} == {
        at: owner for at, (owner, _) in model.items()
    }


def test_dropped_padding_is_not_lost_speech():
    speaker = Loudspeaker(RATE)
    speaker.play("a", np.array([9000] * 100 + [0] * 400, "<i2").tobytes(), 0)
    assert [cut.dropped_audible_ms for cut in speaker.interrupt(70)] == [30]


def test_the_queue_is_bounded():
    with pytest.raises(CallError, match="queued over"):
        Loudspeaker(RATE).play("a", bytes(2 * RATE * 601), 0)
