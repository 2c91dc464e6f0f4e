"""Time to first audio, and what it is easily confused with."""

import asyncio

import pytest
import soundfile
from pytest import approx

from tests.support.sounds import click, hiss, ms_of, silence, sound, speech, talk
from tests.support.virtual_call import answering, check, place, turn
from voxarena.audio.files import read_sound


def near(ms):
    return approx(ms, abs=4)


@pytest.mark.parametrize("question_ms", [500, 5000])
@pytest.mark.parametrize("tail_ms", [0, 1000])
def test_counts_from_the_callers_last_word(tmp_path, question_ms, tail_ms):
    audio = sound(talk(question_ms, "question"), silence(tail_ms))
    (result,) = place(tmp_path, answering("Yes."), [turn("a")], audio=audio).turns
    assert result.time_to_first_audio_ms == near(600)
    assert result.time_to_answer_ms == result.time_to_first_audio_ms


@pytest.mark.parametrize("padding", [silence, hiss, click])
def test_padding_is_not_speech(tmp_path, padding):
    async def behave(agent):
        await agent.after_caller_ends(200)
        await agent.say("We do.", padding(400), speech("reply"))

    (result,) = place(tmp_path, behave, [turn("a")]).turns
    assert result.time_to_first_audio_ms == near(600)
    assert result.silence_padding_ms == near(400)


@pytest.mark.parametrize(("name", "gain"), [("reply", 0.004), ("word", 1), ("word", 0.01)])
def test_quiet_and_one_word_replies_are_measured(tmp_path, name, gain):
    async def behave(agent):
        for _ in range(2):
            await agent.after_caller_ends(600)
            await agent.say("Okay.", speech(name) * gain)

    manifest = place(tmp_path, behave, [turn("a"), turn("b")])
    assert [each.time_to_first_audio_ms for each in manifest.turns] == [near(600)] * 2
    assert manifest.turns[1].start_ms < manifest.turns[0].reply_start_ms + 5000


@pytest.mark.parametrize(
    ("rate", "channels", "subtype"),
    [(8000, 1, "PCM_16"), (22_050, 2, "PCM_24"), (48_000, 1, "FLOAT")],
)
def test_the_clips_format_changes_nothing(tmp_path, rate, channels, subtype):
    samples = sound(speech("question")).at_rate(rate).samples
    soundfile.write(tmp_path / "a.wav", samples[:, None].repeat(channels, 1), rate, subtype)
    audio = read_sound(tmp_path / "a.wav")
    (result,) = place(tmp_path, answering("Yes."), [turn("a")], audio=audio).turns
    assert result.time_to_first_audio_ms == near(600)
    assert result.caller_end_ms - result.start_ms == near(ms_of(speech("question")))


def test_the_microphone_sends_each_frame_when_its_last_sample_is_spoken(tmp_path):
    agents = []

    async def behave(agent):
        agents.append(agent)
        await answering("Yes.")(agent)

    manifest = place(tmp_path, behave, [turn("a")])
    frames = agents[0].frames
    assert frames == approx([20 * (index + 1) for index in range(len(frames))], abs=0.01)
    assert len(frames) * 20 == approx(manifest.duration_ms, abs=20)


def test_a_greeting_is_waited_out_and_is_no_turns_reply(tmp_path):
    async def behave(agent):
        await asyncio.sleep(0.7)
        await agent.say("Welcome!", talk(3000))
        await answering("Yes.")(agent)

    manifest = place(tmp_path, behave, [turn("a")])
    assert manifest.greeting.transcript == "Welcome!"
    assert manifest.turns[0].start_ms > 3700 + 500
    assert manifest.turns[0].transcript_output == "Yes."
    assert manifest.turns[0].time_to_first_audio_ms == near(600)


def test_a_first_message_is_awaited_past_the_usual_second(tmp_path):
    async def behave(agent):
        await asyncio.sleep(4)
        await agent.say("Welcome!")
        await answering("Yes.")(agent)

    manifest = place(tmp_path, behave, [turn("a")], template={"first_message": "Welcome!"})
    assert manifest.turns[0].start_ms > manifest.greeting.span[1]


def test_a_filler_a_tool_and_the_answer_are_one_turn(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(400)
        await agent.say("One moment, I may find nothing.")
        await agent.use(("c1", "get_hours", {}))
        await asyncio.sleep(2)
        await agent.say("We close at ten p.m.")
        await answering("Bye.")(agent)

    expect = {"tool": "get_hours", "response_contains": ["22:00"], "response_matches": ["^We"]}
    first, second = place(tmp_path, behave, [turn("a", **expect), turn("b")]).turns
    assert first.time_to_first_audio_ms == near(400)
    assert first.time_to_answer_ms == near(400 + 300 + 2000)
    assert first.evaluation_passed
    assert second.transcript_output == "Bye."


def test_a_filler_is_not_the_answer(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(400)
        await agent.say("Let me see if one is available.")
        await agent.use(("c1", "get_hours", {}))

    expect = {"tool": "get_hours", "response_contains": ["available"]}
    (result,) = place(tmp_path, behave, [turn("a", **expect)]).turns
    assert result.time_to_answer_ms is None
    assert result.response_match is False
    assert check(result, "answered").status == "fail"


def test_stalled_delivery_stays_one_turn(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(600)
        response_id = await agent.begin("A long reply.")
        await agent.send(response_id, talk(2000))
        await asyncio.sleep(3.5)
        await agent.send(response_id, talk(2000))
        await agent.end(response_id)
        await answering("Next.")(agent)

    first, second = place(tmp_path, behave, [turn("a"), turn("b")]).turns
    assert first.dead_air_ms == near(1500)
    assert read_sound(tmp_path / first.audio_output_path).duration_ms == near(5500)
    assert (second.transcript_output, second.time_to_first_audio_ms) == ("Next.", near(600))


def test_cutting_in_is_counted_and_kept_out_of_the_average(tmp_path):
    async def behave(agent):
        await agent.after_caller_starts(800)
        await agent.say("Sure.")
        await agent.after_caller_ends(0)
        await answering("Yes.")(agent)

    manifest = place(tmp_path, behave, [turn("a", max_ttfa_ms=100), turn("b", max_ttfa_ms=500)])
    assert (manifest.turns[0].cut_in, manifest.turns[0].time_to_first_audio_ms) == (True, None)
    assert [check(each, "max_ttfa_ms").status for each in manifest.turns] == ["skipped", "fail"]
    assert (manifest.metrics.cut_in_count, manifest.metrics.average_ttfa_ms) == (1, near(600))


def test_an_unanswered_turn_fails_and_stays_in_the_denominators(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(0)
        await agent.after_caller_ends(600)
        await agent.use(("c1", "book", {}))
        await agent.say("Booked.")

    expect = {"tool": "book", "response_excludes": ["sorry"]}
    manifest = place(tmp_path, behave, [turn("a", **expect), turn("b", **expect)])
    metrics = manifest.metrics
    assert manifest.turns[0].time_to_first_audio_ms is None
    assert manifest.turns[1].start_ms - manifest.turns[0].caller_end_ms == approx(15_100, abs=50)
    assert metrics.pass_rate == metrics.tool_call_accuracy_rate == 0.5
    assert metrics.response_match_rate == 0.5
    assert metrics.average_ttfa_ms == near(600)


def test_the_reply_that_follows_a_cut_in_stays_in_its_turn(tmp_path):
    async def behave(agent):
        await agent.after_caller_starts(500)
        await agent.say("Sure.")
        await answering("We do.", "Bye.", delay_ms=2000)(agent)

    first, second = place(tmp_path, behave, [turn("a"), turn("b")]).turns
    assert (first.cut_in, first.transcript_output) == (True, "Sure. We do.")
    assert (second.cut_in, second.time_to_first_audio_ms) == (False, near(2000))
