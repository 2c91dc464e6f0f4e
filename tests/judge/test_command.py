"""The judge in real calls to the reference agent, from the command line and from the panel."""

import json
import signal

import pytest
from junitparser import JUnitXml

from tests.support.command import finish, manifests_in, start, voxarena, wait_until, write_script
from tests.support.jobs import ended, launch, write_calls
from tests.support.judge import KEY, judge_stand_in, never_answering, refusing, ruling
from tests.support.panel import Panel
from tests.support.reference import Plan, Reply, running_reference

SAID = "We have a rooftop pool."
CAUGHT = ruling(hallucinations=("fail", "Nothing mentions a pool.", ["rooftop pool"]))
RUN = ["run", "--provider", "openai"]


@pytest.fixture(scope="module")
def reference():
    plans = {
        "*": Plan(turns=[Reply(delay_ms=300, duration_ms=400, transcript=SAID)]),
        "slow": Plan(turns=[Reply(delay_ms=300, duration_ms=3000, transcript=SAID)]),
    }
    with running_reference(plans) as running:
        yield running


def test_a_failed_judge_exits_3_and_rescoring_mends_it_then_is_free(reference, tmp_path):
    flags = ["--max-hallucinations", "0", "--junit", "junit.xml"]
    with judge_stand_in(refusing(401, KEY), CAUGHT) as judge:
        env = reference.env | judge.env("openai")
        done = voxarena(tmp_path, *RUN, *write_script(tmp_path, turns=2), *flags, env=env)
        result = json.loads(done.stdout)
        assert (done.returncode, result["metrics"]["hallucination_count"]) == (3, None)
        assert result["metrics"]["pass_rate"] is None
        assert result["metrics"]["average_ttfa_ms"] > 0
        assert done.stderr.count("refused the key") == 1
        assert KEY not in done.stdout + done.stderr
        assert JUnitXml.fromfile(str(tmp_path / "junit.xml")).errors

        for _ in range(2):
            done = voxarena(tmp_path, "rescore", result["run_id"], *flags, env=env)
            metrics = json.loads(done.stdout)["metrics"]
            assert (done.returncode, metrics["hallucination_count"]) == (1, 2)
            assert metrics["hallucination_methods"] == ["rules", "judge"]
            assert metrics["judge_cost_usd"] == 0.00165
            assert "rooftop pool" in done.stderr
        assert JUnitXml.fromfile(str(tmp_path / "junit.xml")).failures == 3
        assert len(judge.requests) == 2


@pytest.mark.parametrize(
    ("provider", "extra", "message"),
    [
        ("gemini", {}, "GOOGLE_API_KEY is not set"),
        ("auto", {"evaluations": [{"name": "kind", "prompt": "It is kind."}]}, "needs a judge"),
    ],
)
def test_what_cannot_be_judged_is_not_called(reference, tmp_path, provider, extra, message):
    env = reference.env | {"EVALUATION_PROVIDER": provider, "GOOGLE_API_KEY": ""}
    done = voxarena(tmp_path, *RUN, *write_script(tmp_path, **extra), env=env)
    assert (done.returncode, manifests_in(tmp_path)) == (2, [])
    assert message in done.stderr


def test_ctrl_c_stops_the_judge_and_keeps_the_call(reference, tmp_path):
    with judge_stand_in(never_answering) as judge:
        env = reference.env | judge.env("openai")
        process = start(tmp_path, *RUN, *write_script(tmp_path), env=env)
        wait_until(lambda: judge.requests or process.poll() is not None)
        process.send_signal(signal.SIGINT)
        assert finish(process).returncode == 130
    (manifest,) = manifests_in(tmp_path)
    assert (manifest["status"], manifest["judge"]["status"]) == ("completed", "failed")


def test_the_panel_judges_only_once_no_call_is_being_timed(reference, tmp_path):
    write_calls(tmp_path, turns=1)
    seen = []

    def look_round(asked):
        logs = [path.read_text() for path in tmp_path.glob("results/*/*/events.jsonl")]
        healthy = panel.api.get("/api/health").is_success
        seen.append((healthy, all("call_ended" in log for log in logs if log)))
        return CAUGHT(asked)

    with (
        judge_stand_in(look_round) as judge,
        Panel(tmp_path, reference.env | judge.env("openai")) as panel,
    ):
        manifests = [ended(panel, run_id) for run_id in launch(panel, "quick", "slow")]
    assert [each["metrics"]["hallucination_count"] for each in manifests] == [1, 1]
    assert seen == [(True, True)] * 2
