"""Scoring a recording that was damaged, cut short or made on a slow machine."""

import pytest

from tests.support.virtual_call import answering, place, turn
from voxarena.core import events
from voxarena.core.errors import FileError
from voxarena.core.workdir import RunFolder, Workdir
from voxarena.runs.gates import apply_gates
from voxarena.scoring.recording import Recording
from voxarena.scoring.score import score


@pytest.fixture
def call(tmp_path):
    return place(tmp_path, answering("One.", "Two."), [turn("a"), turn("b")]), RunFolder(tmp_path)


def test_scoring_again_gives_the_same_manifest(call):
    manifest, folder = call
    assert score(manifest, Recording.read(folder)) == manifest


def test_a_log_that_ends_in_mid_line_keeps_its_finished_turns(call):
    manifest, folder = call
    log = folder.events.read_bytes()
    folder.events.write_bytes(log[: log.index(b"Two.")])
    scored = score(manifest, Recording.read(folder))
    assert (scored.status, scored.error_kind) == ("failed", "process_died")
    assert scored.turns[0] == manifest.turns[0]
    assert scored.turns[1].status == "not_measured"


def test_a_damaged_line_is_named(call):
    _, folder = call
    folder.events.write_bytes(folder.events.read_bytes().replace(b"turn_started", b"?", 1))
    with pytest.raises(FileError, match=r"events\.jsonl:2: "):
        Recording.read(folder)


@pytest.mark.parametrize("kept", [0, 50_000])
def test_lost_audio_is_not_scored_as_silence(call, kept):
    manifest, folder = call
    folder.audio.write_bytes(folder.audio.read_bytes()[:kept])
    with pytest.raises(FileError, match=r"stitched\.wav"):
        score(manifest, Recording.read(folder))


@pytest.mark.parametrize(
    ("event", "trusted"),
    [
        (events.HarnessLag(p95_ms=50, max_ms=90), True),
        (events.HarnessLag(p95_ms=51, max_ms=90), False),
        (events.HarnessStalled(span=(100, 500)), True),
        (events.HarnessStalled(span=(3000, 3400)), False),
    ],
)
def test_a_late_harness_cannot_pass_a_timing_gate(call, event, trusted):
    manifest, folder = call
    scored = score(manifest, Recording(folder, [*Recording.read(folder).events, event]))
    assert scored.metrics.timings_trustworthy is trusted
    workdir = Workdir(folder.path)
    assert apply_gates(scored, {"max_avg_ttfa_ms": 9000}, workdir).exit_code == (not trusted) * 3
    assert apply_gates(scored, {"min_pass_rate": 1}, workdir).exit_code == 0
