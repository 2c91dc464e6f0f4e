"""A batch's verdict, its budget, and its result as a baseline."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.manifests import make_manifest
from voxarena.core.errors import FileError
from voxarena.core.manifest import Metrics
from voxarena.core.sample import fingerprints
from voxarena.core.script import Behavior, Expect
from voxarena.core.spec import BatchPlace
from voxarena.core.workdir import Workdir
from voxarena.reports.junit import junit_xml
from voxarena.reports.screen import Screen
from voxarena.reports.terminal import show_problems, show_results
from voxarena.runs.batch_baseline import fit_baseline, read_baseline
from voxarena.runs.batch_budget import Budget, unpriced_judge
from voxarena.runs.batch_order import interleave
from voxarena.runs.batch_verdict import Criteria, EarlyStop, judge_batch
from voxarena.runs.plan import pending_manifest
from voxarena.settings import Settings


def calls(count=3, planned=None, agent="quick", position=0, **figures):
    def one(repeat):
        made = make_manifest(f"{agent}{repeat}", agent=agent, **figures)
        place = BatchPlace(id="b", repeat=repeat, agent=position, planned=planned or count)
        turns = [
            each.model_copy(update={"evaluation_passed": each.status == "answered"})
            for each in made.turns
        ]
        spec = made.spec.model_copy(update={"batch": place})
        return made.model_copy(update={"spec": spec, "turns": turns})

    return [one(repeat + 1) for repeat in range(count)]


def unreachable(manifest):
    fault = {"status": "failed", "error_kind": "unreachable", "error_message": "Nobody is there."}
    return pending_manifest(manifest.spec).model_copy(update=fault)


def judge(manifests, baseline=None, stop=None, **limits):
    samples = [judge(baseline).agents[0].result.sample()] if baseline else []
    return judge_batch(manifests, Workdir(Path()), Criteria(limits, samples), stop)


def reds(batch):
    report = ElementTree.fromstring(junit_xml(batch))
    return {
        case.get("name"): outcome.tag
        for case in report.iter("testcase")
        for outcome in case
        if outcome.tag != "skipped"
    }


def test_one_call_passes_and_nine_fail_to_connect(capsys):
    first, *others = calls(10)
    batch = judge([first, *map(unreachable, others)], min_pass_rate=0.05)
    result = batch.agents[0].result
    assert (batch.exit_code, result.passed, result.metrics.pass_rate) == (3, False, None)
    assert [run.passed for run in result.runs] == [True] + [False] * 9
    assert list(reds(batch).values()) == ["error"] * 11
    show_results(Screen(), batch)
    show_problems(Screen(), batch)
    shown = capsys.readouterr().err
    assert "1 of 10 measured" in shown and "9 ended with: Nobody is there." in shown
    assert "100%" not in shown


CUT_SHORT = calls(3, planned=4)
SLOW, MUTE = calls(ttfas=(500, 1100)), calls(ttfas=(500, None))


@pytest.mark.parametrize(
    ("batch", "code", "red"),
    [
        (judge([*calls()[:2], SLOW[2]], max_avg_ttfa_ms=700), 0, {}),
        (judge(SLOW, max_avg_ttfa_ms=700), 1, {"max_avg_ttfa_ms": "failure"}),
        (judge(MUTE), 0, {}),
        (judge(calls(), calls()), 0, {}),
        (judge(SLOW, calls()), 1, {"baseline": "failure", "u1": "failure"}),
        (judge(MUTE, calls()), 1, {"baseline": "failure", "u1": "failure"}),
        (judge(calls(1), calls()), 3, {"baseline": "error"}),
        (judge(calls(timings_trustworthy=False), calls()), 3, {"baseline": "error"}),
        (judge(CUT_SHORT, calls()), 3, {"calls": "error", "baseline": "error"}),
        (judge(CUT_SHORT, stop=EarlyStop("Cancelled.", True)), 130, {"calls": "error"}),
        (judge(calls(1), stop=EarlyStop("Cancelled.", True)), 130, {"calls": "error"}),
    ],
)
def test_gates_hold_the_pooled_figures_and_junit_is_red_with_the_exit_code(batch, code, red):
    assert (batch.exit_code, batch.result().passed, reds(batch)) == (code, code == 0, red)


def test_a_slowdown_that_passes_for_want_of_calls_is_warned_of():
    batch = judge([calls(2, ttfas=(600, 800))[0], calls(2, ttfas=(800, 1000))[1]], calls(2))
    assert batch.exit_code == 0
    assert "TTFA looks 200 ms worse" in batch.agents[0].result.baseline.warnings[0]
    assert judge(calls(), calls()).agents[0].result.baseline.warnings == []


def test_agents_take_turns_to_go_first():
    rounds = interleave(agents=2, scripts=2, repeats=2)
    order = [(slot.script, slot.place.agent) for slots in rounds for slot in slots]
    assert order == [(0, 0), (0, 1), (1, 1), (1, 0), (0, 1), (0, 0), (1, 0), (1, 1)]


def test_a_budget_stops_before_the_call_that_would_break_it():
    budget, objections = Budget(0.3), []
    for manifest in calls(3, answered_turns=2, cost_usd=0.08, judge_cost_usd=0.02):
        budget.add(manifest)
        objections.append(budget.objection_to([manifest.spec]))
    assert objections[:2] == [None, None]
    assert "$0.3000 is spent" in objections[2]


def test_a_call_with_no_price_stops_a_budgeted_batch():
    budget, manifest = Budget(100), calls(answered_turns=2)[0]
    budget.add(manifest)
    assert "cannot be kept" in budget.objection_to([manifest.spec])


@pytest.mark.parametrize(("model", "warnings"), [("gpt-5.4-mini", 0), ("mystery", 1)])
def test_a_judge_that_the_budget_cannot_count_is_warned_of(model, warnings):
    env = {"EVALUATION_PROVIDER": "openai", "OPENAI_API_KEY": "sk-test", "EVALUATION_MODEL": model}
    assert len(list(unpriced_judge(Settings(environment=env)))) == warnings


@pytest.fixture
def saved():
    return judge(calls()).agents[0].result


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_baseline_reads_the_same_however_it_was_saved(tmp_path, saved, encoding):
    text = saved.model_dump_json(indent=2).replace('"timed": f', '"later_key": 1, "timed": f')
    (tmp_path / "b.json").write_text(text, encoding, newline="\r\n")
    assert read_baseline(tmp_path / "b.json") == [saved.sample()]
    assert "Hello" not in text


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "empty"),
        (lambda text: text[:-9], "not JSON"),
        (lambda text: "[" * 100_000, "not a result"),
        (lambda text: json.dumps({"metrics": Metrics(total_turns=1).model_dump()}), "not a result"),
        (lambda text: text.replace('"format_version":1', '"format_version":2'), "upgrade"),
        (lambda text: text.replace('"ttfa_ms":500.0', '"ttfa_ms":NaN'), r"turns\.0\.ttfa_ms"),
        (lambda text: text.replace("quick2", "quick1"), "one call twice"),
        (lambda text: text.replace('"id":"u0","f', '"id":"u9","f', 1), "different turns"),
    ],
)
def test_a_bad_baseline_names_its_fault(tmp_path, saved, spoil, cause):
    (tmp_path / "b.json").write_text(spoil(saved.model_dump_json()))
    with pytest.raises(FileError, match=cause):
        read_baseline(tmp_path / "b.json")


def test_a_warning_carries_no_transcript_into_the_result():
    warning = "Turn u0: it wrote “my “card” number”, and “my cart number” was recognised."
    warned = [each.model_copy(update={"warnings": [warning]}) for each in calls()]
    text = judge(warned).result().model_dump_json()
    assert "In 3 of 3 calls: Turn u0" in text and "number" not in text


def with_turn(spec, index, **changes):
    turns = [
        t.model_copy(update=changes if n == index else {}) for n, t in enumerate(spec.script.turns)
    ]
    return spec.model_copy(update={"script": spec.script.model_copy(update={"turns": turns})})


@pytest.mark.parametrize(
    ("changes", "moved"),
    [
        ({"category": "label"}, []),
        ({"text": "Goodbye"}, ["u1"]),
        ({"expect": Expect(tool="get_hours")}, ["u1"]),
        ({"behavior": Behavior(type="barge_in")}, ["u0", "u1"]),
    ],
)
def test_a_fingerprint_follows_what_is_said_and_expected(changes, moved):
    spec = calls()[0].spec
    before, after = fingerprints(spec), fingerprints(with_turn(spec, 1, **changes))
    assert [turn for turn in before if before[turn] != after[turn]] == moved


def test_a_different_script_is_warned_of_or_refused(saved):
    edited = with_turn(calls()[0].spec, 1, text="Goodbye")
    assert "changed: u1" in fit_baseline(Path("b.json"), [saved.sample()], [[edited]])[1][0]
    with pytest.raises(FileError, match="different script"):
        fit_baseline(Path("b.json"), [saved.sample()], [[with_turn(edited, 0, text="Hi")]])


def test_each_agent_gets_its_own_side_of_a_comparisons_file(tmp_path):
    quick, slow = calls(planned=6), calls(planned=6, agent="slow", position=1, ttfas=(900, 900))
    result = judge([*slow, *quick]).result()
    assert (result.passed, result.comparisons[0].differences[0].verdict) == (True, "worse")
    (path := tmp_path / "b.json").write_text(result.model_dump_json())
    chosen, warnings = fit_baseline(path, read_baseline(path), [[slow[0].spec, quick[0].spec]])
    assert ([each.agent for each in chosen], warnings) == (["slow", "quick"], [])
    with pytest.raises(FileError, match="none is clearly other's"):
        fit_baseline(path, read_baseline(path), [[calls(agent="other")[0].spec]])
