import asyncio
import subprocess
import sys
from pathlib import Path

import pytest
import soundfile

import voxarena
from tests.support.command import WORD, manifests_in, wait_until
from voxarena import Agent, Expect, Script, Turn, UsageError

WAITS = {"listen_s": 0.1, "connect_s": 60}

pytestmark = pytest.mark.usefixtures("vendors")


def agent(model):
    return Agent(name=model, provider="openai", model=model)


def script(name=None, turns=1, **turn):
    return Script(name=name, turns=[Turn(text="Okay.", audio=str(WORD), **turn)] * turns)


def logs():
    return "".join(path.read_text() for path in Path().glob("results/*/*/events.jsonl"))


def test_every_caller_calls_every_agent_and_only_what_passed_is_true():
    callers = [script("any"), script("wordy", expect=Expect(response_contains=["goodbye"]))]
    result = voxarena.run([agent("plain"), agent("refusing")], callers, waits=WAITS)

    assert [(call.agent, call.caller, bool(call)) for call in result.calls] == [
        ("plain", "any", True),
        ("plain", "wordy", False),
        ("refusing", "any", False),
        ("refusing", "wordy", False),
    ]
    good, wordy, refused, _ = result.calls
    assert good.transcript == "Caller: Okay.\nAgent: Certainly."
    assert soundfile.info(good.recording).channels == 2
    assert [(v.turn, v.name, v.status) for v in wordy.failures] == [
        ("t1", "response_contains", "fail")
    ]
    assert [(v.name, v.status) for v in refused.failures] == [("call", "not_measured")]
    assert not result and "goodbye" in repr(result)
    with pytest.raises(AssertionError, match=r"(?s)FAIL t1 response_contains.*1 of 4 calls passed"):
        result.assert_passed()
    with pytest.raises(UsageError, match="4 calls"):
        _ = result.call
    # Each was logging before any was scored, so they were placed together.
    began = max((call.folder / "events.jsonl").stat().st_mtime for call in result.calls)
    assert began <= min((call.folder / "manifest.json").stat().st_mtime for call in result.calls)
    assert [path.name for path in Path().iterdir()] == ["results"]


async def test_a_call_goes_on_while_the_loop_is_blocked_and_is_stored_when_cancelled():
    waits = WAITS | {"reply_s": 600}
    task = asyncio.create_task(
        voxarena.run_async(agent("one-answer"), script(turns=2), waits=waits)
    )
    queued = asyncio.create_task(voxarena.run_async(agent("plain"), script()))
    await asyncio.sleep(0)
    wait_until(lambda: '"t2"' in logs())

    for each in (queued, task):
        each.cancel()
        with pytest.raises(asyncio.CancelledError):
            await each
    [manifest] = manifests_in(Path())
    assert manifest["status"] == "cancelled"
    assert [turn["status"] for turn in manifest["turns"]] == ["answered", "not_measured"]


def test_ctrl_c_hangs_up_and_is_raised_again(monkeypatch):
    def interrupted(work):
        wait_until(lambda: "turn_started" in logs())
        raise KeyboardInterrupt

    from voxarena.api import running

    start = running._start

    def start_and_interrupt(*arguments):
        work, stop = start(*arguments)
        work.result = lambda: interrupted(work)
        return work, stop

    monkeypatch.setattr(running, "_start", start_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        voxarena.run(agent("one-answer"), script(turns=2), waits=WAITS | {"reply_s": 600})
    assert [manifest["status"] for manifest in manifests_in(Path())] == ["cancelled"]


@pytest.mark.parametrize(
    ("agents", "callers", "options", "message"),
    [
        ([], script(), {}, "at least one agent"),
        (agent("plain"), [], {}, "at least one caller"),
        (Agent(provider="opnai"), script(), {}, "Did you mean 'openai'"),
        (Agent(provider="openai", options={"voise": "x"}), script(), {}, "did you mean 'voice'"),
        (script(), agent("plain"), {}, "An agent is an Agent"),
        (agent("plain"), [Turn(text="Hi.")], {}, "A caller is a Script"),
        (agent("plain"), Script(), {}, "no turns"),
        (agent("plain"), script(turns=2, id="a"), {}, "duplicate id"),
        (agent("plain"), script(id="../a"), {}, "cannot name a file"),
        (agent("plain"), [script("a"), script("a")], {}, "Two callers are named"),
        (agent("plain"), "missing.yaml", {}, "missing.yaml"),
        (agent("plain"), script(), {"min_passrate": 1}, "no option 'min_passrate'"),
        (agent("plain"), script(), {"min_pass_rate": 90}, "min_pass_rate"),
        (agent("plain"), script(), {"max_stop_ms": float("nan")}, "max_stop_ms"),
        (agent("plain"), script(), {"repeat": 0}, "repeat"),
        (agent("plain"), script(), {"settings": {"OPENAI_API_KEY": ""}}, "KEY is not set"),
    ],
)
def test_bad_input_is_refused_before_any_call(agents, callers, options, message):
    with pytest.raises(UsageError, match=message):
        voxarena.run(agents, callers, **options)
    assert manifests_in(Path()) == []


def test_names_load_on_first_use_and_pipecat_is_silent():
    code = """if True:
        import sys, voxarena
        assert "pydantic" not in sys.modules
        from voxarena import *
        assert "pipecat" not in sys.modules
        import pipecat
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
