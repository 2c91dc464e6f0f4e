"""Behaviours and the end state, from the file to the caller's audio."""

import shutil

import pytest
import soundfile
from pytest import approx

from tests.support.sounds import RATE, hiss, silence, sound, speech
from voxarena.audio.files import write_wav
from voxarena.audio.speech import find_speech, longest_gap
from voxarena.catalog.behaviors import halves
from voxarena.catalog.selection import select_job
from voxarena.core.errors import FileError
from voxarena.core.workdir import Workdir
from voxarena.runs.clips import load_recordings, prepare_clips
from voxarena.runs.request import Request, requested_job
from voxarena.runs.workspace import open_workspace
from voxarena.settings import Settings


@pytest.fixture
def job(tmp_path):
    def read(text, template="smarthome"):
        (path := tmp_path / "mine.yaml").write_text(text)
        return select_job(Workdir(tmp_path), template, path, template)

    return read


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("behavior: cough, text: Ahem", "a cough has no 'text'"),
        ("behavior: backchannel, expect: {tool: x}", "put 'expect' on the turn that asks"),
        ("behavior: silent, text: Hi", "a silent turn has no 'text'"),
        ("behavior: silent, expect: {max_ttfa_ms: 5}", "no time to first audio"),
        ("text: Hi, expect: {speaks: true}", "'speaks' is for a silent turn"),
        ("text: Hi, behavior: {duration_ms: 900}", "pause or silent"),
        ("behavior: pause", "neither 'text' nor 'audio'"),
        ("text: Hi, behavior: pause", "two words or more"),
        ("text: Hi there, behavior: {type: pause, after: there}", "with more words after it"),
        ("audio: a.wav, behavior: {type: pause, after: Hi}", "give 'at_ms'"),
        ("text: Hi, evaluations: [{name: a, prompt: b}, {name: A, prompt: c}]", "duplicate eval"),
    ],
)
def test_a_key_that_would_be_ignored_is_refused(job, keys, cause):
    with pytest.raises(FileError, match=cause):
        job(f"- {{id: a, {keys}}}")


@pytest.mark.parametrize(
    ("state", "warning"),
    [
        ("{lights: {Kitchen: 'on'}, thermostat: {target: 70}}", None),
        ("{thermostat: {current: 66}}", None),
        ("{light: {kitchen: 'on'}}", "state has no 'light'; did you mean 'lights'?"),
        ("{thermostat: {targt: 70}}", "state.thermostat has no 'targt'"),
        ("{thermostat: {current: 70}}", "no tool changes state.thermostat.current"),
        ("{timers: 1}", "state.timers is a list"),
    ],
)
def test_a_state_that_the_template_cannot_hold_is_a_warning(job, state, warning):
    warnings = job(f"expect_state: {state}\nturns: [{{id: a, text: Hi}}]").warnings
    assert [warning in each for each in warnings] == ([True] if warning else [])


def test_asides_too_close_to_judge_are_a_warning(job):
    [warning] = job(
        "[{id: a, text: Hi}, {id: b, behavior: cough}, {id: c, behavior: cough}]"
    ).warnings
    assert "turn b: the caller comes in again" in warning


def test_the_built_in_script_has_every_behaviour_and_a_part_of_it_has_no_end_state(tmp_path):
    workspace = open_workspace(tmp_path)
    whole, part = (
        requested_job(Request([], "turntaking", num_turns=n), workspace) for n in (None, 2)
    )
    assert len({turn.behavior.type for turn in whole.script.turns}) == 6
    assert (whole.warnings, whole.script.expect_state) == ([], {"tours": [{"people": 4}]})
    assert (len(part.warnings), part.script.expect_state) == (1, {})


def test_a_hum_a_cough_and_a_silence_need_no_voice(job, tmp_path):
    soundfile.write(tmp_path / "own.wav", sound(silence(200), hiss(300, 0.1)).samples, RATE)
    script = job("""
        - {id: hum, behavior: backchannel}
        - {id: typed, text: Mm-hmm., behavior: Backchannel}
        - {id: cough, behavior: cough}
        - {id: own, behavior: cough, audio: own.wav}
        - {id: hush, behavior: silent}
    """).script
    clips = load_recordings(script)
    assert clips["hum"].origin == clips["typed"].origin != clips["cough"].origin
    assert find_speech(clips["hum"].sound) == [approx(clips["hum"].speech[0], abs=15)]
    assert (clips["own"].speech, clips["hush"].speech) == ([approx((200, 500), abs=1)], [])


@pytest.mark.parametrize("place", ["", ", at_ms: 500"])
def test_a_pause_is_cut_into_a_recording(job, tmp_path, place):
    write_wav(tmp_path / "own.wav", sound(speech("question")))
    turn = f"- {{id: a, audio: own.wav, behavior: {{type: pause, duration_ms: 1200{place}}}}}"
    clip = load_recordings(job(turn).script)["a"]
    (_, stop), (resume, _) = clip.speech
    assert resume - stop == approx(1200)
    assert not clip.sound.between(stop + 1, resume - 1).samples.any()
    with pytest.raises(FileError, match="at_ms must be inside its speech"):
        load_recordings(
            job("- {id: a, audio: own.wav, behavior: {type: pause, at_ms: 9000}}").script
        )


def test_a_pause_follows_the_words_that_were_named(job, need):
    need(shutil.which("espeak-ng"), "espeak-ng is not on PATH.")
    script = job(
        "- {id: a, text: A table for six please, behavior: {type: pause, after: FOR}}"
    ).script
    assert halves(script.turns[0]) == ("A table for", "six please")
    clip = prepare_clips(script, Settings(environment={"TTS_ENGINE": "local"}))["a"]
    assert longest_gap(find_speech(clip.sound)) == approx(1000, abs=30)
