import pytest
from fastapi.testclient import TestClient

from tests.support.jobs import write_calls
from voxarena.server.app import create_app
from voxarena.server.hub import Hub


@pytest.fixture
def app(tmp_path, monkeypatch):
    """An app with a queue and no worker."""
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-a-real-key-000000")
    write_calls(tmp_path / "work", turns=2)
    app = create_app(tmp_path / "work")
    app.state.hub = Hub(app.state.workspace)
    return app


@pytest.fixture
def api(app):
    return TestClient(app, base_url="http://127.0.0.1")
