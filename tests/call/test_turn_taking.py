"""Backchannels, coughs, pauses and silences, on the virtual clock."""

import asyncio

import pytest
from pytest import approx

from tests.support.sounds import silence, talk
from tests.support.virtual_call import answering, check, place, turn
from voxarena.core import events
from voxarena.core.errors import CallError
from voxarena.core.workdir import RunFolder
from voxarena.scoring.recording import Recording
from voxarena.scoring.so_far import RunningScore

STORY = "Once upon a time there was a diner, and at the very end it sold pie."


def aside(turn_id="mm", kind="backchannel", delay_ms=1000):
    return {"id": turn_id, "behavior": {"type": kind, "delay_ms": delay_ms}}


def silent(**expect):
    behavior = {"type": "silent", "duration_ms": 3000}
    return {"id": "hush", "behavior": behavior, "expect": expect or None}


def telling(*audio, stop_ms=None, then=None):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say(STORY, *audio)
        if stop_ms is not None:
            await agent.after_caller_starts(stop_ms)
            await agent.interrupt()
        await agent.after_caller_ends(900)
        if then:
            await agent.say(then)
        await answering("Goodbye.")(agent)

    return behave


@pytest.mark.parametrize("kind", ["backchannel", "cough"])
def test_what_is_said_after_a_held_aside_belongs_to_the_question(tmp_path, kind):
    turns = [turn("a", response_contains=["pie"]), aside(kind=kind), turn("b")]
    manifest = place(tmp_path, telling(talk(5000)), turns)
    asked, held, last = manifest.turns
    assert (asked.transcript_output, asked.evaluation_passed) == (STORY, True)
    assert held.start_ms - asked.reply_start_ms == approx(1000, abs=10)
    assert (held.status, held.evaluation_passed) == ("no_reply_needed", True)
    assert (held.time_to_first_audio_ms, last.transcript_output) == (None, "Goodbye.")
    assert approx((held.start_ms, held.end_ms), abs=0.1) in manifest.speech.caller
    metrics = manifest.metrics
    assert (metrics.hold_rate, metrics.yield_rate, metrics.pass_rate) == (1, None, 1)
    assert (metrics.answered_turns, metrics.average_ttfa_ms) == (2, approx(600, abs=4))


@pytest.mark.parametrize("stop_ms", [200, 2500])
def test_stopping_fails_however_late_and_what_follows_is_still_checked(tmp_path, stop_ms):
    behave = telling(talk(6000), stop_ms=stop_ms, then="That is $99.")
    manifest = place(tmp_path, behave, [turn("a"), aside(), turn("b")])
    asked, dropped, last = manifest.turns
    assert check(dropped, "held").status == "fail"
    assert asked.transcript_output.endswith("That is $99.")
    assert (asked.hallucination_count, last.transcript_output) == (1, "Goodbye.")
    assert (manifest.metrics.hold_rate, manifest.metrics.hallucination_count) == (0, 1)


@pytest.mark.parametrize(
    ("audio", "then", "status", "reason"),
    [
        ((800,), None, "skipped", "not speaking when the caller"),
        ((2200,), None, "skipped", "ran out"),
        ((2200,), "Anything else?", "skipped", "ran out"),
        ((1500, 700, 3000), None, "skipped", "paused briefly"),
        ((1500, 1800, 3000), None, "fail", "stopped"),
    ],
)
def test_a_reply_that_does_not_go_straight_on_is_never_a_hold(
    tmp_path, audio, then, status, reason
):
    parts = [silence(ms) if index % 2 else talk(ms) for index, ms in enumerate(audio)]
    manifest = place(tmp_path, telling(*parts, then=then), [turn("a"), aside()])
    row, metrics = check(manifest.turns[1], "held"), manifest.metrics
    assert (row.status, reason in row.reason) == (status, True)
    assert metrics.passed_turns == 1
    figures = metrics.hold_rate, metrics.pass_rate, metrics.skipped_turns
    assert figures == ((None, 1, 1) if status == "skipped" else (0, 0.5, 0))


def test_an_aside_that_is_due_after_the_reply_is_left_out(tmp_path):
    manifest = place(
        tmp_path, answering("Yes.", "No."), [turn("a"), aside(delay_ms=5000), turn("b")]
    )
    assert "left out" in check(manifest.turns[1], "held").reason
    assert (len(manifest.speech.caller), manifest.turns[2].transcript_output) == (2, "No.")


def test_an_aside_can_sound_in_the_greeting(tmp_path):
    async def behave(agent):
        await agent.say("Welcome.", talk(4000))
        await agent.after_caller_ends(0)
        await answering("Yes.")(agent)

    held, asked = place(tmp_path, behave, [aside(), turn("a")]).turns
    assert (held.evaluation_passed, asked.transcript_output) == (True, "Yes.")


def test_a_dropped_line_is_no_hold(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say(STORY, talk(9000))
        await agent.after_caller_starts(300)
        raise CallError("line_dropped", "Gone.")

    manifest = place(tmp_path, behave, [turn("a"), aside()])
    assert (manifest.turns[1].status, manifest.metrics.hold_rate) == ("not_measured", None)


def test_one_reply_holds_and_then_yields_and_live_scores_are_final(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say(STORY, talk(9000))
        await agent.after_caller_ends(0)
        await agent.report(events.CallerTranscript(text="Mm-hmm."))
        await agent.after_caller_starts(300)
        await agent.interrupt()
        await answering("Yes.")(agent)

    turns = [turn("a"), aside(), turn("b", 4000), silent(speaks=False)]
    manifest = place(tmp_path, behave, turns, expect_state={"bookings": 0})
    assert (manifest.metrics.hold_rate, manifest.metrics.yield_rate) == (1, 1)
    assert manifest.turns[0].interruption_stop_latency_ms == approx(300, abs=4)
    assert [each.transcript_input for each in manifest.turns[:2]] == [None, "Mm-hmm."]

    final = [each.model_copy(update={"audio_output_path": None}) for each in manifest.turns]
    whole, running = Recording.read(RunFolder(tmp_path)), RunningScore(manifest.spec)
    counts = []
    for length in range(len(whole.events) + 1):
        live = running.turns(Recording(whole.folder, whole.events[:length]))
        assert live == final[: len(live)]
        counts.append(len(live))
    assert sorted(set(counts)) == [0, 3, 4]


@pytest.mark.parametrize("cuts_in", [False, True])
def test_a_pause_in_mid_sentence(tmp_path, cuts_in):
    async def behave(agent):
        await agent.after_caller_ends(400)
        if cuts_in:
            await agent.say("Sorry?")
        await answering("Yes.")(agent)

    paused = turn("a") | {"behavior": {"type": "pause", "duration_ms": 1500}}
    manifest = place(tmp_path, behave, [paused])
    [result], (first, second) = manifest.turns, manifest.speech.caller
    assert second[0] - first[1] == approx(1500, abs=1)
    assert check(result, "waited").status == ("fail" if cuts_in else "pass")
    assert (manifest.metrics.cut_in_count, result.evaluation_passed) == (cuts_in, not cuts_in)
    assert result.time_to_first_audio_ms == (None if cuts_in else approx(600, abs=4))
    assert result.transcript_output.endswith("Yes.")


@pytest.mark.parametrize(
    ("speaks", "expect", "pass_rate"),
    [
        (True, {}, None),
        (False, {}, None),
        (True, {"speaks": True, "response_contains": ["still there"]}, 1),
        (False, {"speaks": True}, 0),
        (True, {"speaks": False}, 0),
        (False, {"speaks": False, "response_excludes": ["goodbye"]}, 1),
    ],
)
def test_a_silent_caller(tmp_path, speaks, expect, pass_rate):
    async def behave(agent):
        await agent.say("Welcome.")
        if speaks:
            await asyncio.sleep(3.5)
            await agent.say("Are you still there?", talk(1500))

    manifest = place(tmp_path, behave, [silent(**expect)])
    [result] = manifest.turns
    assert (manifest.status, manifest.metrics.pass_rate) == ("completed", pass_rate)
    assert result.transcript_output == ("Are you still there?" if speaks else None)
    assert result.silence_broken_ms == (approx(3500 - result.start_ms, abs=25) if speaks else None)
    assert result.end_ms >= (5000 if speaks else result.start_ms + 3000)
    assert (manifest.metrics.average_ttfa_ms, manifest.speech.caller) == (None, [])


def test_an_agent_that_never_speaks_is_not_measured_by_a_silence(tmp_path):
    assert place(tmp_path, answering(), [silent(speaks=False)]).error_kind == "no_reply"
