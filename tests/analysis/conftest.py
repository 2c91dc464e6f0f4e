import pytest

from tests.support.recordings import save
from voxarena.runs.analyze import Analyser
from voxarena.runs.workspace import open_workspace


@pytest.fixture
def workspace(tmp_path):
    return open_workspace(tmp_path / "workdir")


@pytest.fixture
def analyse(workspace, tmp_path):
    """Takes a file, or frames."""

    def run(recording, caller="left", transcribe=False):
        if hasattr(recording, "shape"):
            recording = save(tmp_path / "call.wav", recording)
        return Analyser(workspace, caller, transcribe=transcribe).analyse(
            recording, lambda *_: None
        )

    return run
