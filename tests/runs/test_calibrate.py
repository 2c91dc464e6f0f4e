import json
import os
import subprocess
import sys

import pytest

from voxarena.runs.calibration_calls import count_turns, draw_calls
from voxarena.runs.calibration_result import Calibration, Reading, summarise


def summary(*errors_ms):
    measured = [None if error is None else 500 + error for error in errors_ms]
    readings = [Reading(call="c", turn="t", true_ms=500, measured_ms=each) for each in measured]
    return summarise("openai", "ttfa", readings)


def test_the_bias_is_signed_and_the_rest_are_sizes():
    error = summary(*[-1] * 37, 2, -9, -30)
    assert (error.bias_ms, error.p50_ms, error.p95_ms, error.max_ms) == (-1.85, 1, 2, 30)


@pytest.mark.parametrize(
    ("errors_ms", "faults", "code"),
    [
        ([10, -10], [], 0),
        ([1, -10.5], [], 1),
        ([1, None], [], 3),
        ([99, None], [], 3),
        ([], [], 3),
        ([1], ["The line dropped."], 3),
    ],
)
def test_the_verdict(errors_ms, faults, code):
    result = Calibration(seed=1, harness_lag_p95_ms=1, faults=faults, errors=[summary(*errors_ms)])
    assert (result.exit_code, result.passed) == (code, code == 0)


def test_the_seed_fixes_the_calls():
    calls = draw_calls(11, seed=3)
    replies = [reply for call in calls for reply in call.plan.turns]
    turns = [turn for call in calls for turn in call.script.turns]
    assert sum(turn.behavior.type == "barge_in" for turn in turns) == 11
    assert len(replies) == count_turns(11)
    assert all(200 <= reply.delay_ms <= 2000 for reply in replies)
    assert draw_calls(1, seed=3)[0].plan == draw_calls(1, seed=3)[0].plan
    assert draw_calls(1, seed=3)[0].plan != draw_calls(1, seed=4)[0].plan


def test_the_command_measures_both_protocols_with_no_key_and_no_model(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "voxarena", "calibrate"]
    done = subprocess.run(
        [*command, "--turns", "1", "--output", "out.json"],
        cwd=tmp_path,
        env=os.environ | {"OPENAI_REALTIME_URL": "not used"},
        capture_output=True,
        text=True,
    )
    # Whether the error is within its limit depends on the machine's load.
    assert done.returncode in (0, 1), done.stdout + done.stderr[-2000:]
    result = json.loads((tmp_path / "out.json").read_text())
    assert [(e["protocol"], e["figure"], e["measured"]) for e in result["errors"]] == [
        ("openai", "ttfa", 2),
        ("openai", "stop_latency", 1),
        ("gemini", "ttfa", 2),
        ("gemini", "stop_latency", 1),
    ]
    assert result["passed"] == (done.returncode == 0)
    assert "voxarena.speech.whisper" not in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["out.json"]
