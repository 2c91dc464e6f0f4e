import numpy as np
import pytest

from tests.support.recordings import save, support_call
from voxarena.core.errors import FileError

CALL = support_call()[: 8 * 24_000]
HISS = np.random.default_rng(0).normal(0, 0.003, CALL.shape)


@pytest.fixture
def refusal(analyse, workspace):
    def cause(recording, **choices):
        with pytest.raises(FileError) as refused:
            analyse(recording, **choices)
        assert list(workspace.workdir.results.glob("*/*")) == []
        return refused.value.cause

    return cause


@pytest.mark.parametrize(
    ("frames", "cause"),
    [
        (CALL.sum(axis=1), "it is mono, so it cannot be timed"),
        (CALL.sum(axis=1)[:, None] * [1, 1], "its two channels are identical"),
        (CALL.sum(axis=1)[:, None] * [1, -0.3], "its two channels are identical"),
        (CALL * [1, 0], "the right channel (the agent's) is silent"),
        (CALL * [0, 1] + HISS, "the left channel (the caller's) holds no speech"),
        (np.column_stack([CALL[:, 1], np.roll(CALL[:, 1], 900) / 4]), "only a copy"),
        (CALL * 0, "both channels are silent"),
        (HISS, "no speech can be heard in either"),
        (HISS[:30], "no speech can be heard in either"),
        (np.tile(CALL, 3), "it has 6 channels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_channels_that_cannot_be_timed(refusal, frames, cause):
    assert cause in refusal(frames)


@pytest.mark.parametrize("suffix", ["wav", "flac", "mp3", "m4a"])
def test_half_of_a_file_is_not_taken_for_a_short_call(refusal, tmp_path, suffix):
    path = save(tmp_path / f"call.{suffix}", CALL)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    cause = refusal(path)
    assert "cut short" in cause or "damaged" in cause


@pytest.mark.parametrize("suffix", ["flac", "mp3", "ogg"])
def test_a_hole_is_not_closed_up(refusal, tmp_path, suffix):
    path = save(tmp_path / f"call.{suffix}", CALL + HISS)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 3] + whole[len(whole) // 2 :])
    cause = refusal(path)
    assert "cut short" in cause or "damaged" in cause


def test_what_is_not_audio(refusal, tmp_path):
    path = tmp_path / "call.mp3"
    assert refusal(path) == "no such file"
    path.touch()
    assert refusal(path) == "the file is empty"
    save(tmp_path / "other.wav", CALL)
    for text in ("Not found", "ffconcat version 1.0\nfile other.wav\n"):
        path.write_text(text)
        assert "is not WAV, FLAC, MP3, Ogg or M4A" in refusal(path)
    nan = save(tmp_path / "nan.wav", CALL * np.nan, subtype="FLOAT")
    assert "not finite" in refusal(nan)


def test_a_recording_past_the_limit(refusal, monkeypatch):
    monkeypatch.setattr("voxarena.audio.stereo.MAX_CALL_S", 5)
    assert "longer than the limit" in refusal(CALL)
