import asyncio

import pytest
from pytest import approx

from tests.support.sounds import silence, talk
from tests.support.virtual_call import answering, check, place, turn
from voxarena.core.errors import CallError

STORY = "Once upon a time there was a diner. " * 3 + "At the very end, it sold pie for $99."


def near(ms):
    return approx(ms, abs=4)


def story(stop_ms, length_ms=9000):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say(STORY, talk(length_ms))
        if stop_ms is not None:
            await agent.after_caller_starts(stop_ms)
            await agent.interrupt()
        await answering("We open on Monday.")(agent)

    return behave


def test_a_reply_sent_at_once_is_stopped_on_the_playback_clock(tmp_path):
    manifest = place(tmp_path, story(300), [turn("a", interrupted=True), turn("b", 3000)])
    first, second = manifest.turns
    assert second.start_ms - first.reply_start_ms == approx(3000, abs=10)
    assert first.interruption_stop_latency_ms == near(300)
    assert second.interruption_stop_latency_ms is None
    assert check(first, "yielded").status == "pass"
    assert manifest.metrics.yield_rate == 1


def test_what_was_never_played_is_not_scored(tmp_path):
    turns = [turn("a", response_contains=["pie"]), turn("b", 3000, response_excludes=["diner"])]
    first, second = place(tmp_path, story(300), turns).turns
    assert first.transcript_output.startswith("Once upon a time there was a diner.")
    assert (first.response_match, first.hallucination_count) == (False, 0)
    assert (second.transcript_output, second.response_match) == ("We open on Monday.", True)
    assert second.time_to_first_audio_ms == near(600)


def test_half_of_a_number_is_no_claim(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say("That is three hundred and forty seven thousand six hundred", talk(4000))
        await agent.after_caller_starts(300)
        await agent.interrupt()
        await answering("Yes.")(agent)

    first, _ = place(tmp_path, behave, [turn("a"), turn("b", 1700)]).turns
    assert (first.transcript_output, first.hallucination_count) == ("That is", 0)


def test_an_agent_that_never_stops_gets_its_true_overlap(tmp_path):
    first, second = place(tmp_path, story(None, 30_000), [turn("a"), turn("b", 1000)]).turns
    # Its next reply runs straight on from the story, with no pause.
    assert first.interruption_stop_latency_ms == approx(29_000 + 402, abs=15)
    assert not first.evaluation_passed
    assert second.transcript_output == "We open on Monday."


def test_a_short_pause_is_not_a_stop(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say(STORY, talk(1200), silence(400), talk(3000))
        await answering("Yes.", delay_ms=3000)(agent)

    first, _ = place(tmp_path, behave, [turn("a"), turn("b", 1000)]).turns
    assert first.interruption_stop_latency_ms == approx(3600, abs=15)


@pytest.mark.parametrize(("length_ms", "reason"), [(500, "not speaking"), (2200, "ran out")])
@pytest.mark.parametrize("stop_ms", [None, 1500])
def test_a_reply_that_ends_by_itself_is_skipped_not_passed(tmp_path, length_ms, reason, stop_ms):
    turns = [turn("a", interrupted=True), turn("b", 1000)]
    manifest = place(tmp_path, story(stop_ms, length_ms), turns)
    row = check(manifest.turns[0], "yielded")
    assert (row.status, reason in row.reason) == ("skipped", True)
    assert manifest.metrics.average_interruption_stop_latency_ms is None
    assert manifest.metrics.yield_rate is None


def test_a_dropped_line_is_not_a_yield(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say(STORY, talk(9000))
        await agent.after_caller_starts(300)
        raise CallError("line_dropped", "Gone.")

    first, second = place(tmp_path, behave, [turn("a"), turn("b", 1000)]).turns
    assert first.interruption_stop_latency_ms is None
    assert "pie" not in first.transcript_output
    assert second.status == "not_measured"


def test_a_tools_late_answer_is_not_the_reply_to_the_barge_in(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say("One moment.")
        await agent.use(("c1", "get_hours", {}))
        await asyncio.sleep(0.8)
        await agent.say("We close at ten p.m.")
        await answering("Yes.")(agent)

    first, second = place(tmp_path, behave, [turn("a"), turn("b", 600)]).turns
    assert first.transcript_output == "One moment. We close at ten p.m."
    assert (second.transcript_output, second.cut_in) == ("Yes.", False)


def test_a_barge_in_after_an_unanswered_turn_is_still_spoken(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(0)
        await answering("Yes.")(agent)

    first, second = place(tmp_path, behave, [turn("a"), turn("b", 600)]).turns
    assert (first.status, second.status) == ("unanswered", "answered")
    assert check(first, "yielded").status == "skipped"


@pytest.mark.parametrize(("stop_ms", "status"), [(3400, "fail"), (None, "skipped")])
def test_a_long_pause_that_the_reply_resumes_from_is_no_yield(tmp_path, stop_ms, status):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say(STORY, talk(1500), silence(700), talk(4000))
        if stop_ms:
            await agent.after_caller_starts(stop_ms)
            await agent.interrupt()
        await answering("Yes.", delay_ms=6000)(agent)

    first, _ = place(tmp_path, behave, [turn("a"), turn("b", 1000)]).turns
    row = check(first, "yielded")
    assert row.status == status
    if stop_ms:
        assert first.interruption_stop_latency_ms == approx(stop_ms, abs=50)
    else:
        assert row.reason == "The reply paused, and then went on."
