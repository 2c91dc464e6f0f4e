"""Stored batches, their verdicts, and baselines."""

import pytest
from typer.testing import CliRunner

from tests.support.api import api_in
from tests.support.batches import store_figures
from voxarena.cli.app import app as cli
from voxarena.core.workdir import Workdir
from voxarena.runs.batch_baseline import read_baseline
from voxarena.runs.batch_state import placing
from voxarena.store.store import Store

STEADY = [[500, 600, 700], [510, 590, 705], [495, 605, 690]]
SLOW_LAST = [[500, 600, 1600], [510, 590, 1650], [495, 605, 1590]]


@pytest.fixture
def api(tmp_path):
    return api_in(tmp_path)


def report(api, batch_id, **query):
    answer = api.get(f"/api/batches/{batch_id}/report", params=query)
    assert answer.status_code == 200, answer.text
    return answer.json()


def gate_of(api, batch_id, **query):
    [gate] = report(api, batch_id, **query)["result"]["runs"][0]["thresholds"]
    return gate


def command(workdir, *words):
    outcome = CliRunner().invoke(cli, [*words, "--workdir", str(workdir)])
    assert outcome.exit_code == 0, outcome.output


def test_an_empty_workdir_has_none_and_stays_empty(api, tmp_path):
    for path in ("batches", "baselines"):
        assert api.get(f"/api/{path}").json() == {"items": [], "total": 0}
        assert api.get(f"/api/{path}/nope").status_code == 404
    assert api.delete("/api/baselines/nope").status_code == 204
    assert not (tmp_path / "results").exists()


def test_batches_are_listed_newest_first_and_a_lone_call_is_none(api, tmp_path):
    store_figures(tmp_path, "old", STEADY)
    store_figures(tmp_path, "new", STEADY, STEADY, minute=10)
    store_figures(tmp_path, "lone", STEADY[:1])
    page = api.get("/api/batches?limit=1").json()
    assert (page["total"], [each["batch_id"] for each in page["items"]]) == (2, ["new"])
    assert page["items"][0]["agents"] == ["agent0", "agent1"]
    assert page["items"][0]["cost_usd"] is None
    runs = api.get("/api/runs?batch=old").json()["items"]
    assert [run["batch_id"] for run in runs] == ["old"] * 3


def test_a_slowdown_is_named_with_the_call_in_which_to_hear_it(api, tmp_path):
    store_figures(tmp_path, "before", STEADY)
    store_figures(tmp_path, "same", STEADY[::-1])
    store_figures(tmp_path, "after", SLOW_LAST)
    assert report(api, "after")["baseline"] is None
    assert api.put("/api/baselines/before").status_code == 204

    assert gate_of(api, "same")["passed"]
    gate = gate_of(api, "after")
    assert (gate["passed"], "u2" in gate["detail"], "u1" in gate["detail"]) == (False, True, False)
    [worst] = report(api, "after")["worst_turns"]
    assert (worst["id"], worst["run_id"], worst["reason"]) == ("u2", "after-0-2", "regressed")
    assert gate_of(api, "after", min_effect_ms=500)["passed"]
    assert report(api, "before")["baseline"] is None, "a baseline is not held against itself"


def test_deleting_a_bad_call_does_not_buy_a_pass(api, tmp_path):
    store_figures(tmp_path, "before", STEADY)
    store_figures(tmp_path, "after", [*STEADY, [None, None, 900]])
    api.put("/api/baselines/before")
    assert api.delete("/api/runs/after-0-4").status_code == 204
    calls = api.get("/api/batches/after").json()["calls"]
    assert (calls["planned"], calls["measured"], calls["missing"]) == (4, 3, 1)
    assert gate_of(api, "after")["not_measured"]


def test_agents_are_compared_and_flaky_turns_marked(api, tmp_path):
    wobbly = [[900, None, 1100], [910, 1000, 1090], [905, 1010, 1120]]
    store_figures(tmp_path, "duel", STEADY, wobbly)
    found = report(api, "duel")
    [comparison] = found["result"]["comparisons"]
    assert [each["verdict"] for each in comparison["differences"]] == ["worse", "cannot_tell"]
    turns = found["result"]["runs"][1]["statistics"]["turns"]
    assert [turn["id"] for turn in turns if turn["flaky"]] == ["u1"]
    worst = [(turn["id"], turn["reason"]) for turn in found["worst_turns"]]
    assert worst == [("u2", "slowest"), ("u1", "failed")]


@pytest.mark.parametrize("agents", [1, 2])
def test_a_baseline_outlives_its_runs_and_is_the_file_that_the_flag_takes(api, tmp_path, agents):
    store_figures(tmp_path, "before", *[STEADY] * agents)
    api.put("/api/baselines/before")
    unpinned = api.get("/api/batches/before/result").content
    command(tmp_path, "clean", "--all", "-y")
    [baseline] = api.get("/api/baselines").json()["items"]
    assert (baseline["has_runs"], baseline["calls"]) == (False, 3 * agents)

    file = tmp_path / "baseline.json"
    file.write_bytes(api.get("/api/baselines/before").content)
    assert file.read_bytes() == unpinned
    assert [len(sample.calls) for sample in read_baseline(file)] == [3] * agents
    store_figures(tmp_path, "after", SLOW_LAST)
    assert "u2" in gate_of(api, "after")["detail"]
    api.delete("/api/baselines/before")
    assert report(api, "after")["result"]["runs"][0]["thresholds"] == []


def test_a_pin_replaces_only_the_baseline_of_its_own_job(api, tmp_path):
    for name, template in (("a", "restaurant"), ("b", "telecom"), ("c", "restaurant")):
        store_figures(tmp_path, name, STEADY, template=template)
        api.put(f"/api/baselines/{name}")
    assert [each["batch_id"] for each in api.get("/api/baselines").json()["items"]] == ["c", "b"]
    assert report(api, "a")["baseline"]["batch_id"] == "c"


def test_too_few_calls_or_a_batch_in_progress_cannot_be_pinned(api, tmp_path):
    store_figures(tmp_path, "few", STEADY[:1], STEADY[:1])
    assert "two measured calls" in api.put("/api/baselines/few").json()["detail"]
    store_figures(tmp_path, "going", STEADY, planned=5)
    with placing("going", Workdir(tmp_path)):
        batch = api.get("/api/batches/going").json()
        assert (batch["state"], batch["can_cancel"]) == ("running", False)
        assert (batch["calls"]["queued"], batch["calls"]["missing"]) == (2, 0)
        assert api.put("/api/baselines/going").status_code == 409
    assert api.get("/api/baselines").json()["total"] == 0


def test_reindex_rebuilds_batches_from_the_folders(api, tmp_path):
    store_figures(tmp_path, "some", STEADY, planned=5)
    before = api.get("/api/batches").json()
    Store(Workdir(tmp_path)).workdir.database.unlink()
    command(tmp_path, "reindex")
    assert api.get("/api/batches").json() == before
    assert before["items"][0]["calls"]["planned"] == 5
