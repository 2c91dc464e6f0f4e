"""The measurement faults, on a virtual clock, for each way that a bot delivers its audio."""

import asyncio

import numpy as np
import pytest
from pytest import approx
from scipy.signal import lfilter

from tests.support.sounds import hiss, ms_of, silence, sound, speech, talk
from tests.support.virtual_bot import CONTINUOUS, STYLES, call_bot
from tests.support.virtual_call import check, turn
from voxarena.audio.speech import find_speech
from voxarena.core.errors import UsageError
from voxarena.providers.bot.levels import Levels

both_styles = pytest.mark.parametrize("style", ["bursts", "noise"])
WORD = speech("word")


def near(ms):
    """A paced bot starts on its next 20 ms frame."""
    return approx(ms + 10, abs=20)


@pytest.mark.parametrize("style", STYLES)
def test_a_greeting_padding_and_a_stall_leave_each_turn_its_own_reply(tmp_path, style):
    async def behave(bot):
        await asyncio.sleep(0.3)
        await bot.speak(talk(2500))
        await bot.after_caller_ends(200)
        await bot.speak(silence(400), talk(1000))
        await asyncio.sleep(1.4 + 1.5)
        await bot.speak(WORD)
        await bot.after_caller_ends(900)
        await bot.speak(WORD)

    manifest = call_bot(tmp_path, style, behave, [turn("a"), turn("b")])
    first, second = manifest.turns
    assert manifest.greeting.span == (near(300), approx(2800, abs=40))
    assert first.start_ms > manifest.greeting.span[1]
    assert [first.time_to_first_audio_ms, second.time_to_first_audio_ms] == [near(600), near(900)]
    assert first.silence_padding_ms == (None if style in CONTINUOUS else approx(400, abs=10))
    assert first.dead_air_ms == approx(1500, abs=40)
    assert [first.transcript_output, second.transcript_output] == ["long", "short"]
    assert first.evaluation_passed and second.evaluation_passed


@pytest.mark.parametrize("style", ["bursts", "silence"])
def test_a_very_quiet_word_after_hiss_is_measured_like_any_other(tmp_path, style):
    async def behave(bot):
        await bot.after_caller_ends(200)
        await bot.speak(hiss(400, 0.0001), WORD * 0.02)

    (result,) = call_bot(tmp_path, style, behave, [turn("a")]).turns
    assert result.time_to_first_audio_ms == near(600)


@pytest.mark.parametrize("seed", range(4))
def test_a_lines_rumble_does_not_bring_the_reply_forward(seed):
    clean = np.concatenate([silence(1500), WORD, silence(500)])
    rumble = lfilter([1], [1, -0.99], np.random.default_rng(seed).normal(0, 1, len(clean)))
    heard = sound((clean + rumble / rumble.std() * 0.006).astype(np.float32))
    assert find_speech(heard)[0][0] == approx(1500, abs=10)


@pytest.mark.parametrize("rate", [8000, 24000])
@pytest.mark.parametrize("rumble", [0, 0.9, 0.99])
@pytest.mark.parametrize("level", [0.002, 0.006])
def test_a_noisy_line_is_quiet_only_once_the_story_has_stopped(rate, rumble, level):
    clean = np.concatenate([talk(4000), silence(1000)])
    noise = lfilter([1], [1, -rumble], np.random.default_rng(0).normal(0, 1, len(clean)))
    heard = sound((clean + noise / noise.std() * level).astype(np.float32)).at_rate(rate)
    levels, quiet_ms = Levels(rate), []
    for ms in range(20, 5000, 20):
        levels.add(heard.between(ms - 20, ms).pcm(), ms)
        quiet_ms += [ms] if levels.is_quiet(ms) else []
    assert 4400 <= quiet_ms[0] <= 4600


@pytest.mark.parametrize("style", ["bursts", "paced", "noise"])
def test_an_interrupted_storys_new_answer_is_its_own(tmp_path, style):
    async def behave(bot):
        await bot.after_caller_ends(600)
        await bot.speak(talk(9000))
        await bot.after_caller_starts(300)
        await bot.stop()
        await bot.after_caller_ends(700)
        await bot.speak(WORD)

    story, answer = call_bot(tmp_path, style, behave, [turn("a"), turn("b", 3000)]).turns
    assert story.interruption_stop_latency_ms == approx(300, abs=40)
    assert check(story, "yielded").status == "pass"
    assert (answer.time_to_first_audio_ms, answer.cut_in) == (near(700), False)
    assert [story.transcript_output, answer.transcript_output] == ["long", "short"]
    assert (answer.silence_padding_ms is None) == (style in CONTINUOUS)


@both_styles
def test_a_bot_that_never_stops_is_charged_the_true_overlap(tmp_path, style):
    async def behave(bot):
        await bot.after_caller_ends(600)
        await bot.speak(talk(4000))

    turns = [turn("a"), turn("b", 1000)]
    story, answer = call_bot(tmp_path, style, behave, turns, waits={"reply_s": 1}).turns
    overlap_ms = story.reply_start_ms + 4000 - answer.start_ms
    assert story.interruption_stop_latency_ms == approx(overlap_ms, abs=20)
    assert not story.evaluation_passed
    assert answer.status == "unanswered"


@both_styles
def test_talking_through_a_backchannel_is_a_hold(tmp_path, style):
    async def behave(bot):
        await bot.after_caller_ends(600)
        await bot.speak(talk(4500))

    aside = {"id": "b", "behavior": {"type": "backchannel", "delay_ms": 500}}
    reply, held = call_bot(tmp_path, style, behave, [turn("a"), aside]).turns
    assert reply.time_to_first_audio_ms == near(600)
    assert check(held, "held").status == "pass"


def test_an_answer_queued_behind_a_story_is_not_part_of_it(tmp_path):
    async def behave(bot):
        await bot.after_caller_ends(600)
        await bot.speak(talk(7000))
        await bot.after_caller_ends(600)
        await bot.speak(WORD)

    story, answer = call_bot(tmp_path, "bursts", behave, [turn("a"), turn("b", 1000)]).turns
    assert story.interruption_stop_latency_ms == approx(6000 + ms_of(WORD), abs=80)
    assert answer.transcript_output == "short"


def test_audio_in_flight_at_a_clear_is_no_answer(tmp_path):
    async def behave(bot):
        await bot.after_caller_ends(600)
        await bot.speak(talk(9000))
        await bot.after_caller_starts(300)
        await bot.clear()
        await bot.speak(talk(200))
        await bot.after_caller_ends(700)
        await bot.speak(WORD)

    story, answer = call_bot(tmp_path, "bursts", behave, [turn("a"), turn("b", 1000)]).turns
    assert story.interruption_stop_latency_ms == approx(500, abs=40)
    assert answer.time_to_first_audio_ms == near(700)


def test_a_long_pause_inside_a_burst_is_waited_out(tmp_path):
    async def behave(bot):
        await bot.after_caller_ends(600)
        await bot.speak(WORD, silence(3000), WORD)

    (result,) = call_bot(tmp_path, "bursts", behave, [turn("a")]).turns
    assert result.dead_air_ms == approx(3000, abs=20)


@both_styles
def test_text_that_comes_ahead_of_its_audio_stays_with_it(tmp_path, style):
    async def behave(bot):
        for text in ("Yes.", "No."):
            await bot.after_caller_ends(300)
            await bot.transcribe(text)
            await asyncio.sleep(0.3)
            await bot.speak(WORD)

    results = call_bot(tmp_path, style, behave, [turn("a"), turn("b")]).turns
    assert [each.transcript_output for each in results] == ["Yes.", "No."]


@pytest.mark.parametrize(
    ("style", "kind"),
    [("bursts", "no_reply"), ("silence", "only_silence"), ("noise", "only_silence")],
)
def test_a_bot_that_says_nothing_is_not_measured(tmp_path, style, kind):
    async def behave(bot):
        pass

    manifest = call_bot(tmp_path, style, behave, [turn("a")], waits={"reply_s": 1})
    assert (manifest.status, manifest.error_kind) == ("failed", kind)
    assert manifest.duration_ms < 8000


def test_what_cannot_be_seen_or_recognised_is_never_passed_and_the_timings_stay(tmp_path):
    async def behave(bot):
        await bot.after_caller_ends(600)
        await bot.speak(WORD)

    def missing(audio):
        raise UsageError("The model cannot be downloaded.")

    turns = [turn("a", tool="book", response_contains=["table"])]
    manifest = call_bot(tmp_path, "bursts", behave, turns, recognise=missing)
    (result,) = manifest.turns
    assert result.time_to_first_audio_ms == near(600)
    assert check(result, "tool_calls").status == "skipped"
    assert (result.tool_call_correct, result.response_match) == (None, None)
    assert manifest.metrics.hallucination_count is None
    assert not result.evaluation_passed
