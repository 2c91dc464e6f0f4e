import threading
from contextlib import contextmanager

import pytest

from tests.support.api import client_of
from tests.support.command import wait_until
from tests.support.recordings import save, support_call
from voxarena.server.analyses import Analyses
from voxarena.server.app import create_app

BYTES = {"Content-Type": "application/octet-stream"}


@pytest.fixture
def line_is_free():
    return threading.Event()


@pytest.fixture
def api(tmp_path, line_is_free):
    @contextmanager
    def between_calls():
        line_is_free.wait()
        yield

    app = create_app(tmp_path / "workdir")
    app.state.analyses = Analyses(app.state.workspace, between_calls)
    app.state.hub = object()
    yield client_of(app)
    line_is_free.set()
    app.state.analyses.close()


@pytest.fixture
def upload(api, tmp_path):
    audio = save(tmp_path / "call.flac", support_call()).read_bytes()
    query = {"name": "../a call.flac", "transcribe": False}
    return lambda: api.post("/api/analyses", params=query, content=audio, headers=BYTES)


def reaches(api, stage):
    return wait_until(lambda: [e for e in api.get("/api/analyses").json() if e["stage"] == stage])[
        0
    ]


def leftovers(tmp_path):
    return list((tmp_path / "workdir" / "results").glob(".upload-*"))


def test_an_upload_waits_for_a_call_and_becomes_a_run(api, upload, line_is_free, tmp_path):
    assert upload().status_code == 202
    assert reaches(api, "waiting")["run_id"] is None
    line_is_free.set()
    run = f"/api/runs/{reaches(api, 'done')['run_id']}"
    assert api.get(run).json()["spec"]["imported"]["file"] == "../a call.flac"
    assert leftovers(tmp_path) == []
    assert "Make a script" in api.post(f"{run}/rerun").json()["detail"]
    assert api.post(f"{run}/script", json={}).status_code == 422
    made = api.post(f"{run}/script", json={"audio": True}).json()
    assert made == {"file": "a-call/utterances.yaml", "turns": 4, "warnings": []}


def test_a_cancelled_upload_leaves_nothing(api, upload, line_is_free, tmp_path):
    analysis = upload().json()
    reaches(api, "waiting")
    assert api.delete(f"/api/analyses/{analysis['id']}").status_code == 204
    line_is_free.set()
    wait_until(lambda: not leftovers(tmp_path))
    assert list(tmp_path.glob("workdir/results/*/*")) == []


def test_an_upload_past_the_limit(api, tmp_path, monkeypatch):
    monkeypatch.setattr("voxarena.core.limits.MAX_RECORDING_BYTES", 2**20)
    chunks = iter([bytes(2**19)] * 3)
    assert api.post("/api/analyses", content=chunks, headers=BYTES).status_code == 413
    assert leftovers(tmp_path) == []
