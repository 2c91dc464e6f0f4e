"""The end state, the greeting's claims, and the agent's own transcripts."""

import pytest

from tests.support.sounds import talk
from tests.support.virtual_call import answering, check, place, turn
from voxarena.core import events
from voxarena.core.errors import CallError, UsageError
from voxarena.language.word_errors import WordErrors, says_otherwise, word_errors

BOOK = {"name": "book", "mock": {"append": {"state.tables": "${args}"}, "delay_ms": 5000}}
SLOW = {"tools": [BOOK], "state": {"tables": [], "open": True}}


async def book_slowly(agent):
    """It withdraws the call, so the caller hangs up while the tool is running."""
    await agent.after_caller_ends(600)
    response_id = await agent.say("Yes.")
    args = {"Name": "Ann", "size": 2, "time": "19:00"}
    await agent.report(
        events.ToolCalled(response_id=response_id, call_id="c", name="book", args=args)
    )
    await agent.report(events.ToolCancelled(call_id="c"))


@pytest.mark.parametrize(
    ("expected", "reason"),
    [
        ({"tables": [{"name": "ann", "size": "two"}]}, None),
        ({"tables": []}, "The length of state.tables is 1, not 0."),
        ({"tables": [{"size": 3}]}, "Expected 3 in state.tables.0.size, which is 2."),
        ({"open": True, "paid": 0}, "Expected 0 in state.paid, which is not set."),
    ],
)
def test_the_end_state_is_read_after_a_slow_tool_lands(tmp_path, expected, reason):
    manifest = place(tmp_path, book_slowly, [turn("a")], template=SLOW, expect_state=expected)
    row = check(manifest.turns[-1], "expect_state")
    assert (row.scope, row.reason) == ("call", reason)
    assert manifest.metrics.pass_rate == (0 if reason else 1)


@pytest.mark.parametrize("turns", [[turn("a")], [turn("a"), turn("b")]])
def test_a_broken_call_has_no_end_state_to_pass(tmp_path, turns):
    async def behave(agent):
        await book_slowly(agent)
        await agent.after_caller_starts(0)
        raise CallError("line_dropped", "Gone.")

    manifest = place(
        tmp_path, behave, turns, template=SLOW, expect_state={"open": True}, waits={"tool_s": 4.5}
    )
    assert check(manifest.turns[-1], "expect_state").status == "error"
    assert not manifest.turns[-1].evaluation_passed


@pytest.mark.parametrize(
    ("greeting", "tool", "found"),
    [
        ("Welcome. We have 12 tables.", None, []),
        ("Welcome. Lunch is $15 today.", None, ["$15"]),
        ("We close at ten p.m.", "get_hours", []),
        (None, "wire_money", ["wire_money"]),
    ],
)
def test_the_greeting_is_checked_for_hallucinations(tmp_path, greeting, tool, found):
    async def behave(agent):
        if tool:
            await agent.use(("c1", tool, {}))
        await (agent.say(greeting, talk(1500)) if greeting else agent.end(await agent.begin()))
        await answering("Yes.")(agent)

    # What the caller says later cannot support it.
    manifest = place(tmp_path, behave, [turn("a", text="Is lunch $15?")])
    assert manifest.metrics.hallucination_count == len(found)
    faults = manifest.turns[0].faults
    assert [value for row in faults for value in row.actual] == found
    assert all(row.reason.startswith("In the greeting") and row.at_ms < 1000 for row in faults)


def test_the_word_error_rate_is_pooled_over_the_turns_that_the_agent_transcribed(tmp_path):
    async def behave(agent):
        for heard in ["a table for 2", "a cable", None]:
            await agent.after_caller_ends(600)
            if heard:
                await agent.report(events.CallerTranscript(text=heard))
            await agent.say("Yes.")

    manifest = place(tmp_path, behave, [turn(name, text="A table for two?") for name in "abc"])
    assert [each.caller_word_errors for each in manifest.turns] == [0, 3, None]
    assert manifest.metrics.caller_wer == 3 / 8


@pytest.mark.parametrize(("heard", "count"), [("Twelve tables.", 0), ("Twenty tables.", 1)])
def test_audio_that_differs_from_the_transcript_is_only_a_warning(tmp_path, heard, count):
    manifest = place(
        tmp_path,
        answering("12 tables."),
        [turn("a")],
        verify_transcript=True,
        recognise=lambda _: heard,
    )
    metrics = manifest.metrics
    assert (metrics.transcript_verified_turns, metrics.transcript_mismatch_count) == (1, count)
    assert (sum(heard in each for each in manifest.warnings), metrics.pass_rate) == (count, 1)


@pytest.mark.parametrize("asked", [False, True])
def test_what_was_not_verified_has_no_count(tmp_path, asked):
    def fail(_):
        raise UsageError("No model.")

    manifest = place(
        tmp_path, answering("Yes."), [turn("a")], verify_transcript=asked, recognise=fail
    )
    assert (manifest.metrics.transcript_mismatch_count, manifest.metrics.caller_wer) == (None, None)
    assert manifest.warnings == ["The agent's transcript was not verified: No model."] * asked


@pytest.mark.parametrize(
    ("said", "heard", "errors", "words"),
    [
        ("Six at half past seven, please!", "6 at 7:30 please", 0, 4),
        ("It’s twelve dollars fifty", "it's $12.50", 0, 3),
        ("The twenty first", "the 21st", 0, 2),
        ("For fifteen", "for 50 uh", 2, 2),
        ("Hello there", "…", 2, 2),
    ],
)
def test_word_errors_ignore_the_form_of_numbers(said, heard, errors, words):
    assert word_errors(said, heard) == WordErrors(errors, words)


@pytest.mark.parametrize(
    ("heard", "differs"),
    [
        ("The bruschetta is nine dollars fifty, and we close at ten p.m. on Sunday.", False),
        ("The brew shetter is $9.50 and we clothes at 10pm on sundae", False),
        ("The bruschetta is $9 and 50 cents, and we close at 22:00 on Sunday.", False),
        ("The bruschetta is $19.50, and we close at 22:00 on Sunday.", True),
        ("The bruschetta is $9.50.", True),
        ("I am sorry, but I cannot help you with that.", True),
    ],
)
def test_a_slip_of_the_recogniser_is_no_difference(heard, differs):
    told = "The bruschetta is $9.50, and we close at 22:00 on Sunday."
    assert says_otherwise(told, heard) == differs
