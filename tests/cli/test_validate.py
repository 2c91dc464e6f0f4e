import json

import pytest
import typer
from typer.testing import CliRunner

from voxarena.cli.validate import validate
from voxarena.core.bundled import bundled
from voxarena.core.errors import UsageError


@pytest.fixture
def run(tmp_path):
    app = typer.Typer()
    app.command()(validate)
    return lambda *args: CliRunner().invoke(app, [*map(str, args), "--workdir", str(tmp_path)])


def test_it_works_out_each_files_kind(run, tmp_path):
    (agent := tmp_path / "a.yaml").write_text("provider: openai\nsystem_prompt: Hi")
    result = run(bundled("script") / "utterances.yaml", bundled("templates") / "dryrun.yaml", agent)
    kinds = [line.split(": ")[1] for line in result.stdout.splitlines()]
    assert kinds == ["valid script, 10 turns", "valid template, 2 turns", "valid agent"]


def test_json_is_all_that_goes_to_standard_output(run, tmp_path):
    (script := tmp_path / "s.yaml").write_text("- {id: 01, text: No, expect: {tool: nope}}")
    result = run(script, "--json")
    assert [(turn["id"], turn["text"]) for turn in json.loads(result.stdout)] == [("01", "No")]
    assert "no tool 'nope'" in result.stderr


def test_every_bad_file_is_reported_recordings_included(run, tmp_path):
    (script := tmp_path / "s.yaml").write_text("- {id: a, audio: a.wav}")
    (tmp_path / "a.wav").write_text("not audio")
    error = run(script, tmp_path / "absent\x1b[2J.yaml").exception
    assert isinstance(error, UsageError)
    first, second = str(error).splitlines()
    assert "s.yaml:1: turn a" in first and "a.wav" in first
    assert second.endswith("absent\\x1b[2J.yaml: no such file")
