import json
import shutil
from datetime import timedelta, timezone

import pytest
from sqlmodel import select

from tests.support.manifests import NOON, make_manifest
from voxarena.core.errors import UsageError
from voxarena.core.manifest import Manifest
from voxarena.runs.workspace import open_workspace
from voxarena.store import reindex
from voxarena.store.manifests import read_manifest, write_manifest
from voxarena.store.queries import RunFilter
from voxarena.store.reindex import rebuild_index
from voxarena.store.tables import ManifestRow


def listed(store, **options):
    return [run.run_id for run in store.queries.page(**options).items]


def test_a_run_is_kept_in_its_folder_and_in_the_database(store):
    store.runs.save(make_manifest(status="running"))
    store.runs.save(manifest := make_manifest())
    folder = store.runs.folder_of("r1")
    assert read_manifest(folder) == manifest
    assert list(folder.path.iterdir()) == [folder.manifest]
    with store.database.reading() as session:
        assert (
            Manifest.model_validate_json(session.exec(select(ManifestRow.body)).one()) == manifest
        )


def test_a_moved_workdir_works(home, store):
    store.runs.save(make_manifest())
    store.settings.set("OPENAI_API_KEY", "sk-secret")
    moved = open_workspace(home.rename(home.with_name("moved")))
    assert moved.store.runs.folder_of("r1").path == home.with_name("moved") / "results/local/r1"
    assert moved.settings.get("OPENAI_API_KEY") == "sk-secret"


@pytest.mark.parametrize("run_id", ["r2", "*", "../local/r1", "r1' OR '1'='1"])
def test_an_unknown_run(store, run_id):
    store.runs.save(make_manifest())
    with pytest.raises(UsageError, match="There is no run"):
        store.runs.folder_of(run_id)


def test_unfinished_rows_that_lag_behind_their_folders_are_put_right(store):
    for run_id in ("going", "done", "deleted"):
        store.runs.save(make_manifest(run_id, status="running"))
    write_manifest(store.runs.folder_of("done"), make_manifest("done"))
    shutil.rmtree(store.runs.folder_of("deleted").path)
    assert store.runs.unfinished() == [store.runs.folder_of("going")]
    statuses = {run.run_id: run.status for run in store.queries.page().items}
    assert statuses == {"going": "running", "done": "completed"}


def test_reindex_skips_what_it_cannot_read_and_says_why(home, store):
    store.runs.save(make_manifest("good"))
    store.runs.save(make_manifest("gone"))
    shutil.rmtree(store.runs.folder_of("gone").path)
    fields = make_manifest("good").model_dump(mode="json")
    others = {
        "copy": (json.dumps(fields), "belongs to a run"),
        "cut": (json.dumps(fields)[:99], "is damaged"),
        "deep": ("[" * 100_000, "is damaged"),
        "list": ("[]", "not a JSON object"),
        "newer": (json.dumps(fields | {"format_version": 2, "new": 1}), "newer VoxArena"),
        "old": ('{"run_id": "old", "turns": []}', "VoxArena 0.1"),
        "wrong": (json.dumps(fields | {"status": "great"}), "damaged at 'status'"),
    }
    for name, (text, _) in others.items():
        (home / "results/local" / name).mkdir()
        (home / "results/local" / name / "manifest.json").write_text(text)
    outcome = rebuild_index(store)
    assert (outcome.indexed, outcome.dropped, listed(store)) == (1, 1, ["good"])
    for error, (name, (_, cause)) in zip(outcome.skipped, others.items(), strict=True):
        assert error.path.parent.name == name and cause in error.cause


def test_reindex_restores_a_deleted_database(home, store):
    for number in range(reindex._BATCH + 1):
        manifest = make_manifest(f"r{number}")
        write_manifest(store.workdir.run_folder("local", manifest.run_id), manifest)
    assert rebuild_index(store).indexed == store.queries.page().total == reindex._BATCH + 1


def test_reindex_does_not_undo_a_save_that_overtakes_it(store, monkeypatch):
    def read_then_finish(folder):
        manifest = read_manifest(folder)
        store.runs.save(make_manifest())
        return manifest

    store.runs.save(make_manifest(status="running"))
    monkeypatch.setattr(reindex, "read_own_manifest", read_then_finish)
    rebuild_index(store)
    assert store.queries.page().items[0].status == "completed"


def test_filtering_sorting_and_paging(store):
    store.runs.save(make_manifest("a", minute=1, ttfas=[900]))
    store.runs.save(make_manifest("b", minute=2, ttfas=[None], status="failed"))
    tokyo = (NOON - timedelta(hours=1)).astimezone(timezone(timedelta(hours=9)))
    early = make_manifest("c", agent="patient", ttfas=[300])
    store.runs.save(early.model_copy(update={"created_at": tokyo}))
    assert listed(store) == ["b", "a", "c"]
    assert listed(store, sort="average_ttfa_ms") == ["a", "c", "b"]
    assert listed(store, sort="average_ttfa_ms", descending=False) == ["c", "a", "b"]
    assert listed(store, where=RunFilter(agent="quick", status="completed")) == ["a"]
    assert listed(store, where=RunFilter(before=NOON)) == ["c"]
    page = store.queries.page(RunFilter(since=NOON), limit=1, offset=1)
    assert (page.items[0].run_id, page.total) == ("a", 2)
    with pytest.raises(UsageError, match="cannot be sorted"):
        store.queries.page(sort="metadata")


def test_totals_pool_turns_and_leave_out_what_was_not_measured(store):
    save = store.runs.save
    save(make_manifest("a", ttfas=[100, 200, 300], tool_turns=3, tool_call_accuracy_rate=1))
    save(make_manifest("b", ttfas=[1000, None, None], tool_turns=1, tool_call_accuracy_rate=0))
    save(make_manifest("late", ttfas=[9000] * 3, timings_trustworthy=False, cost_usd=1))
    save(make_manifest("broke", ttfas=[1] * 3, status="failed"))
    [total] = store.queries.totals()
    assert (total.runs, total.completed_runs, total.timed_runs, total.timed_turns) == (4, 3, 2, 4)
    assert (total.average_ttfa_ms, total.p50_ttfa_ms) == (400, 250)
    assert total.average_time_to_answer_ms == pytest.approx(400)
    assert total.pass_rate == pytest.approx(7 / 9)
    assert total.tool_call_accuracy_rate == 0.75
    assert total.cost_per_run_usd is total.average_interruption_stop_latency_ms is None


def test_an_edited_agent_or_script_is_not_pooled_with_the_old_one(store):
    store.runs.save(make_manifest("a"))
    store.runs.save(make_manifest("b", options={"voice": "other"}))
    store.runs.save(make_manifest("c", ttfas=[500]))
    assert [total.runs for total in store.queries.totals()] == [1, 1, 1]


def test_the_pooled_pass_rate_is_over_the_turns_that_have_an_outcome(store):
    store.runs.save(make_manifest("a", pass_rate=1, skipped_turns=1))
    store.runs.save(make_manifest("b", pass_rate=0))
    store.runs.save(make_manifest("unruled", pass_rate=None))
    assert store.queries.totals()[0].pass_rate == pytest.approx(1 / 3)
