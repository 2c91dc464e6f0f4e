import shutil
from typing import get_args

import pytest

from tests.support.api import api_in
from tests.support.manifests import make_manifest
from voxarena.core.workdir import Workdir
from voxarena.runs.recover import claim
from voxarena.server.routers.runs import SortKey
from voxarena.store.store import Store


@pytest.fixture
def store(tmp_path):
    store = Store(Workdir(tmp_path / "workdir"))
    for manifest in [
        make_manifest("a", agent="Café", minute=1, ttfas=[900]),
        make_manifest("b", agent="quick_2", template="telecom", minute=2, ttfas=[300]),
        make_manifest(
            "c", provider="openai", minute=3, ttfas=[None], status="failed", error="100% lost"
        ),
    ]:
        store.runs.save(manifest)
    return store


@pytest.fixture
def api(store):
    return api_in(store.workdir.path)


def ids(api, **query):
    return "".join(run["run_id"] for run in api.get("/api/runs", params=query).json()["items"])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, "cba"),
        ({"order": "asc"}, "abc"),
        ({"sort": "average_ttfa_ms"}, "abc"),
        ({"sort": "average_ttfa_ms", "order": "asc"}, "bac"),
        ({"limit": 1, "offset": 1}, "b"),
        ({"offset": 9}, ""),
        ({"status": "failed"}, "c"),
        ({"agent": "quick"}, "c"),
        ({"provider": "local", "template": "restaurant"}, "a"),
        ({"search": "QUICK"}, "cb"),
        ({"search": " quick  tele "}, "b"),
        ({"search": "café"}, "a"),
        ({"search": "%"}, "c"),
        ({"search": "_"}, "b"),
        ({"search": "' OR 1=1 --"}, ""),
    ],
)
def test_runs_are_searched_filtered_sorted_and_paged(api, query, expected):
    assert ids(api, **query) == expected


def test_every_sort_key_is_a_column(api):
    assert {"".join(sorted(ids(api, sort=key))) for key in get_args(SortKey)} == {"abc"}


def test_the_total_counts_every_match_and_an_unmeasured_figure_is_null(api):
    page = api.get("/api/runs?search=quick&limit=1").json()
    assert page["total"] == 2 and page["items"][0]["average_ttfa_ms"] is None


def test_the_filters_offer_what_is_stored(api):
    values = api.get("/api/run-filters").json()
    assert values["template"] == ["restaurant", "telecom"]
    assert values["status"] == ["completed", "failed"]


def test_an_empty_workdir_is_left_empty_until_another_process_stores_a_run(tmp_path):
    api = api_in(tmp_path)
    assert api.get("/api/runs").json() == {"items": [], "total": 0}
    assert api.get("/api/run-filters").json()["agent"] == [] and not any(tmp_path.iterdir())
    Store(Workdir(tmp_path)).runs.save(manifest := make_manifest("new"))
    assert ids(api) == "new"
    assert api.get("/api/runs/new").json() == manifest.model_dump(mode="json")


def test_deleting_removes_one_folder_and_its_row(api, store):
    assert api.delete("/api/runs/a").status_code == 204
    assert [path.name for path in (store.workdir.results / "local").iterdir()] == ["b"]
    assert ids(api) == "cb"
    assert api.get("/api/runs/a").status_code == api.delete("/api/runs/a").status_code == 404


def test_a_run_in_use_is_never_deleted(api, store):
    store.runs.save(make_manifest("d", status="pending"))
    store.runs.save(make_manifest("e", status="running"))
    with claim(store.runs.folder_of("a")):
        assert [api.delete(f"/api/runs/{run}").status_code for run in "ade"] == [409] * 3
    assert all(store.runs.folder_of(run).manifest.exists() for run in "ade")


def test_a_damaged_or_vanished_run_says_so_and_can_be_deleted(api, store):
    store.runs.folder_of("a").manifest.write_text("{")
    shutil.rmtree(store.runs.folder_of("b").path)
    assert "is damaged" in api.get("/api/runs/a").json()["detail"]
    assert [api.delete(f"/api/runs/{run}").status_code for run in "ab"] == [204, 204]
    assert ids(api) == "c"


def test_a_users_copy_and_a_link_out_of_the_workdir_are_left_alone(api, store, tmp_path):
    folder = store.runs.folder_of("a").path
    copy = shutil.copytree(folder, folder.with_name("keep"))
    folder.symlink_to(outside := shutil.move(folder, tmp_path / "outside"))
    assert api.delete("/api/runs/keep").status_code == 400
    assert api.get("/api/runs/a").status_code == api.delete("/api/runs/a").status_code == 404
    assert (copy / "manifest.json").exists() and (outside / "manifest.json").exists()
