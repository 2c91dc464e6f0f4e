import asyncio
from pathlib import Path

import pytest

from tests.support.sounds import silence, talk
from tests.support.virtual_call import answering, check, place, turn
from voxarena.catalog.selection import select_job
from voxarena.core import events
from voxarena.core.errors import CallError
from voxarena.core.workdir import Workdir

FIVE = [turn(name) for name in "abcde"]


async def nothing(agent):
    pass


def test_a_dropped_line_keeps_the_finished_turns_and_hides_the_key(tmp_path):
    async def behave(agent):
        await answering("One.", "Two.")(agent)
        await agent.after_caller_starts(100)
        raise CallError("line_dropped", "Closed, for key sk-secret.")

    manifest = place(tmp_path, behave, FIVE)
    assert (manifest.status, manifest.error_kind) == ("failed", "line_dropped")
    assert [each.status for each in manifest.turns] == ["answered"] * 2 + ["not_measured"] * 3
    assert "sk-secret" not in manifest.model_dump_json() + (tmp_path / "events.jsonl").read_text()


def test_digital_silence_is_no_reply_whatever_its_transcript(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say("Yes, it is available.", silence(2000))

    manifest = place(tmp_path, behave, [turn("a", response_contains=["available"])])
    assert (manifest.status, manifest.error_kind) == ("failed", "only_silence")
    assert (manifest.turns[0].transcript_output, manifest.turns[0].response_match) == (None, False)
    assert manifest.metrics.hallucination_count is None


@pytest.mark.parametrize(
    "template", ["restaurant", "telecom", "smarthome", "finance", "dryrun", "turntaking"]
)
def test_an_agent_that_does_nothing_fails_every_built_in_script(tmp_path, template):
    job = select_job(Workdir(Path(tmp_path)), template, None, template)
    turns = [each.model_dump() for each in job.script.turns]
    manifest = place(
        tmp_path, nothing, turns, template=job.template.model_dump(), waits={"reply_s": 0.2}
    )
    assert (manifest.status, manifest.error_kind) == ("failed", "no_reply")
    assert manifest.metrics.pass_rate == 0
    assert not manifest.metrics.tool_call_accuracy_rate
    assert manifest.metrics.average_ttfa_ms is None


def test_an_endless_reply_ends_its_turn_and_fails(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(600)
        response_id = await agent.begin("On and on.")
        while True:
            await agent.send(response_id, talk(1000))
            await asyncio.sleep(1)

    (result,) = place(tmp_path, behave, [turn("a")], waits={"turn_s": 5}).turns
    assert "turn_s" in check(result, "answered").reason


def test_endless_empty_responses_do_not_hold_the_turn_open(tmp_path):
    async def behave(agent):
        while True:
            await agent.end(await agent.begin())
            await asyncio.sleep(1)

    manifest = place(tmp_path, behave, [turn("a")], waits={"reply_s": 3})
    assert (manifest.error_kind, manifest.duration_ms < 7000) == ("no_reply", True)


def test_the_call_has_a_time_limit(tmp_path):
    manifest = place(tmp_path, answering(*"abcde"), FIVE, waits={"call_s": 6})
    assert (manifest.error_kind, manifest.metrics.measured_turns) == ("time_limit", 1)


def test_a_flood_ends_the_call(tmp_path):
    async def behave(agent):
        response_id = await agent.begin()
        while True:
            await agent.report(events.AgentTranscript(response_id=response_id, text="x" * 5000))
            await asyncio.sleep(0.001)

    assert place(tmp_path, behave, FIVE).error_kind == "flooded"


def test_an_adapters_bug_is_not_charged_to_the_agent(tmp_path):
    async def behave(agent):
        raise KeyError("oops")

    assert place(tmp_path, behave, FIVE).error_kind == "harness_error"


def test_the_end_state_is_read_after_a_slow_tool_lands(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say("Booking.")
        await agent.use(("c1", "book", {}))

    slow = {"tools": [{"name": "book", "mock": {"add": {"state.bookings": 1}, "delay_ms": 8000}}]}
    manifest = place(tmp_path, behave, [turn("a")], template=slow, waits={"turn_s": 3})
    assert manifest.end_state == {"bookings": 1}


def test_a_mock_that_breaks_ends_the_call_at_once(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.use(("c1", "book", {}))

    broken = {"tools": [{"name": "book", "mock": {"add": {"no path": 1}}}]}
    manifest = place(tmp_path, behave, FIVE, template=broken)
    assert (manifest.status, manifest.duration_ms < 4000) == ("failed", True)
