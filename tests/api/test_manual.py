"""Runs the manual's own code."""

import asyncio
import os
import shutil
import subprocess
import sys

import pytest

import voxarena
from tests.support.command import WORD
from tests.support.judge import judge_stand_in, ruling, saying
from tests.support.manual import DOCS, code_in
from tests.support.models import have_models
from voxarena import Agent, Expect, Script, Turn
from voxarena.core.registry import CHECKS, PROVIDERS


def example(name):
    [code] = [code for code in code_in("python.md", "python") if f"def {name}(" in code]
    assert len(code.splitlines()) <= 15
    names = {}
    exec(code, names)
    return names[name]


@pytest.fixture
def voice(need):
    need(have_models(), "the models cannot be downloaded")


def test_the_first_example_passes(vendors, voice):
    example("test_it_looks_up_the_opening_hours")()


def test_the_async_example_fails_only_for_the_evaluation(vendors, voice, monkeypatch, capsys):
    rude = ruling(evaluation=("fail", "It was curt.", ["We are closed on Monday."]))
    with judge_stand_in(ruling(), ruling(), ruling(), rude) as judge:
        for key, value in judge.env("openai").items():
            monkeypatch.setenv(key, value)
        with pytest.raises(AssertionError, match=r"(?s)FAIL evaluation.*curt.*3 of 4 calls passed"):
            asyncio.run(example("test_both_vendors_are_polite")())
    assert capsys.readouterr().out.count("Agent: We are closed on Monday.") == 4


def test_the_simulated_example_passes(vendors, voice, monkeypatch, capsys):
    with judge_stand_in(saying("Are you open on Monday?"), saying("[END]"), ruling()) as model:
        for key, value in model.env("openai").items():
            monkeypatch.setenv(key, value)
        example("test_a_hurried_caller_learns_the_hours")()
    assert "Caller: Are you open on Monday?\nAgent: We are closed" in capsys.readouterr().out


@pytest.fixture
def installed(tmp_path, monkeypatch, need):
    """The package of the page on extending."""
    uv = shutil.which("uv", path=f"{DOCS.parent / '.tools/bin'}{os.pathsep}{os.environ['PATH']}")
    need(uv, "uv is not installed")
    source, target = tmp_path / "source", tmp_path / "site"
    (source / "src/acme_voice").mkdir(parents=True)
    (source / "src/acme_voice/__init__.py").touch()
    for code in code_in("extending.md", "python|toml"):
        (source / code.splitlines()[0].removeprefix("# ")).write_text(code)
    flags = ["--offline", "--no-config", "--no-cache", "--python", sys.executable]
    subprocess.run([uv, "pip", "install", *flags, "--target", target, source], check=True)
    shutil.rmtree(source)
    monkeypatch.syspath_prepend(target)
    for registry in (PROVIDERS, CHECKS):
        # A registry looks for its entry points once.
        assert registry.entries
        monkeypatch.delitem(vars(registry), "entries")


def test_an_installed_package_adds_a_provider_and_a_check(installed, tmp_path):
    tape = str(WORD.with_name("reply.flac"))
    agents = [
        Agent(name=name, provider="answerphone", options={"file": tape, "words": words})
        for name, words in [("brief", "We are closed."), ("wordy", "We are closed. " * 3)]
    ]
    scripts = [
        Script(name=name, turns=[Turn(text="Okay.", audio=str(WORD), expect=expect)])
        for name, expect in [
            ("words", Expect(response_contains=["closed"])),
            ("tool", Expect(tool="get_hours")),
        ]
    ]
    result = voxarena.run(agents, scripts, workdir=tmp_path, waits={"listen_s": 0.1})

    brief, unseen, wordy, _ = result.calls
    assert brief.passed and "pass t1 brevity" in str(brief)
    assert brief.metrics.average_ttfa_ms is not None
    assert list(map(str, wordy.failures)) == ["FAIL t1 brevity: The reply has 9 words."]
    assert [(v.name, v.status) for v in unseen.failures] == [("tool_calls", "not_measured")]
