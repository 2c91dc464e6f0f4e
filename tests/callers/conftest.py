import pytest


@pytest.fixture
def on_one_loop(monkeypatch):
    """A virtual clock cannot wait for a thread."""
    monkeypatch.setattr("voxarena.call.faculties.off_loop", lambda work: work())
