import numpy as np
import pytest
from scipy.signal import firwin

from tests.support.recordings import TRUTH, save, support_call, with_bleed
from tests.support.sounds import RATE
from voxarena.core.errors import UsageError
from voxarena.runs.rescore import rescore_run
from voxarena.store.jobs import list_jobs


def room():
    """A direct sound, and an echo that takes 0.3 s to fall by 60 dB."""
    steps = np.arange(int(0.3 * RATE))
    tail = np.random.default_rng(0).normal(size=len(steps)) * 10 ** (-3 * steps / len(steps))
    return np.append(0.8, tail * 0.6 / np.linalg.norm(tail))


def with_noise(frames, level=3e-4):
    return frames + np.random.default_rng(1).normal(0, level, frames.shape)


def assert_same_spans(found, expected):
    """A soft ending runs on into what is left of an echo, so ends are less exact than starts."""
    found, expected = np.array(found), np.array(expected)
    assert found[:, 0] == pytest.approx(expected[:, 0], abs=40)
    assert found[:, 1] == pytest.approx(expected[:, 1], abs=130)


def assert_true(manifest, within_ms=30):
    assert [(turn.behavior, turn.status) for turn in manifest.turns] == [
        ("sequential", "answered"),
        ("backchannel", "no_reply_needed"),
        ("barge_in", "answered"),
        ("backchannel", "no_reply_needed"),
    ]
    asked, _, cut_in, _ = manifest.turns
    measured = [asked.time_to_first_audio_ms, cut_in.time_to_first_audio_ms]
    assert measured == pytest.approx(TRUTH["ttfa_ms"], abs=within_ms)
    assert asked.interruption_stop_latency_ms == pytest.approx(TRUTH["stop_ms"], abs=within_ms)


def test_a_recording_is_an_ordinary_run(analyse, workspace):
    manifest = analyse(support_call())
    assert_true(manifest, within_ms=15)
    metrics = manifest.metrics
    assert (manifest.status, metrics.pass_rate, metrics.yield_rate) == ("completed", 1, 1)
    assert metrics.timings_trustworthy
    assert manifest.warnings == []
    assert manifest.greeting.span == pytest.approx((300, 2_300), abs=15)
    assert [each.by for each in manifest.overlaps] == ["caller", "caller"]
    assert manifest.overlaps[1].talked_on_ms == manifest.turns[0].interruption_stop_latency_ms
    unknown = "tool_call_accuracy_rate hallucination_count average_silence_padding_ms cost_usd"
    for name in [*unknown.split(), "harness_lag_p95_ms", "hold_rate", "caller_wer"]:
        assert getattr(metrics, name) is None
    assert {(turn.text_input, turn.transcript_output) for turn in manifest.turns} == {(None, None)}
    assert rescore_run(manifest.run_id, workspace) == manifest
    assert list_jobs(workspace.store.database) == []


@pytest.mark.parametrize(
    ("name", "rate", "subtype"),
    [
        ("call.wav", 8_000, "ULAW"),
        ("call.WAV", 44_100, "FLOAT"),
        ("call.flac", 11_025, "PCM_24"),
        ("call.mp3", 22_050, None),
        ("call.ogg", 48_000, None),
        ("call.ogg", 16_000, "VORBIS"),
        ("call.m4a", 32_000, None),
    ],
)
def test_every_format_gives_the_same_timings(analyse, tmp_path, name, rate, subtype):
    manifest = analyse(save(tmp_path / name, support_call(), rate, subtype))
    assert_true(manifest, within_ms=40)
    assert manifest.speech.caller[0][0] == pytest.approx(3_000, abs=30)


def test_the_caller_may_be_on_the_right_and_floats_past_full_scale(analyse, tmp_path):
    path = save(tmp_path / "call.wav", support_call()[:, ::-1] * 32_768, subtype="FLOAT")
    assert_true(analyse(path, caller="right"))


@pytest.mark.parametrize(
    "leaky",
    [
        with_bleed,
        lambda frames: with_bleed(frames, delay_ms=350),
        lambda frames: with_bleed(
            frames, delay_ms=40, taps=firwin(101, [300, 3_400], pass_zero=False, fs=RATE)
        ),
        lambda frames: with_noise(with_bleed(frames, delay_ms=5, taps=room())),
        lambda frames: with_bleed(with_bleed(frames, -20), delay_ms=200),
    ],
    ids=["at once", "late", "filtered", "in a noisy room", "by two paths"],
)
def test_bleed_adds_no_speech_and_hides_none(analyse, leaky):
    frames = support_call(backchannel_gain=10 ** (-12 / 20))
    clean, bled = analyse(frames), analyse(leaky(frames))
    for side in ("caller", "agent"):
        assert_same_spans(getattr(bled.speech, side), getattr(clean.speech, side))
    assert_true(bled, within_ms=60)
    assert len([each for each in bled.warnings if "bleeds" in each]) == 2


def test_speech_that_is_quieter_than_the_bleed_is_kept(analyse):
    assert_true(analyse(with_bleed(support_call(backchannel_gain=10 ** (-25 / 20)), delay_ms=80)))


def test_a_long_recording_has_no_seams_and_its_bleed_may_change(analyse):
    call = support_call()
    manifest = analyse(np.concatenate([call, call, call, *[with_bleed(call, delay_ms=90)] * 3]))
    once = analyse(call)
    for side in ("caller", "agent"):
        spans = np.array(getattr(once.speech, side))
        expected = np.concatenate([spans + lap * once.duration_ms for lap in range(6)])
        assert_same_spans(getattr(manifest.speech, side), expected)


def test_timings_are_stored_if_whisper_cannot_be_had(analyse, monkeypatch):
    def offline(*_):
        raise UsageError("Could not download it.")

    monkeypatch.setattr("voxarena.speech.models.fetch", offline)
    monkeypatch.setattr("voxarena.speech.whisper.load_whisper", offline)
    manifest = analyse(support_call(), transcribe=True)
    assert_true(manifest)
    assert manifest.warnings == [
        "The recording was timed, but not transcribed. Could not download it."
    ]
