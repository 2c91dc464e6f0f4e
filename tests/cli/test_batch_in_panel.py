"""A command's batch, as the panel finds it."""

import json
import shutil

from tests.support.api import api_in
from tests.support.command import voxarena, write_script
from tests.support.reference import Plan, Reply, running_reference


def test_a_command_with_two_scripts_makes_one_batch_with_the_same_result(tmp_path):
    scripts = [*write_script(tmp_path), "--script", "more.json"]
    shutil.copy(tmp_path / "calls.json", tmp_path / "more.json")
    with running_reference({"*": Plan(turns=[Reply(duration_ms=300)])}) as reference:
        done = voxarena(tmp_path, "run", "--provider", "openai", *scripts, env=reference.env)
    assert done.returncode == 0, done.stderr

    api = api_in(tmp_path)
    [batch] = api.get("/api/batches").json()["items"]
    assert (batch["state"], batch["scripts"]) == ("finished", ["calls", "more"])
    assert batch["calls"]["measured"] == batch["calls"]["planned"] == 2
    assert api.get(f"/api/batches/{batch['batch_id']}/result").json() == json.loads(done.stdout)
