"""End of turn, interruption, fillers and stage timings, on a virtual clock."""

import asyncio

import pytest

from tests.support.cascade import FakeModels, calling, converse, on_virtual_clock
from tests.support.sounds import speech
from tests.support.virtual_call import place, turn
from voxarena.core import events
from voxarena.core.errors import CallError
from voxarena.providers.cascade.base_brain import CallerSaid, ToolRequest

LONG = "aa bb cc dd. ee ff gg hh. ii jj kk ll."
BACKCHANNEL, KEYWORD = 32, 48


def near(seconds):
    return pytest.approx(seconds, abs=0.07)


def spoken(agent):
    return [each.text.strip() for each in agent.reported(events.AgentTranscript)]


def test_a_pause_that_sounds_unfinished_is_waited_out_and_an_ending_is_not():
    agent = converse([1, 1.5, 1, 2], "Yes.", end_of_turn="semantic", finished=[False, True])
    assert agent.histories == [[CallerSaid("2.0 s")]]
    assert agent.times("play") == [near(3.5 + 0.4 + 0.08)]


def test_a_turn_that_never_sounds_finished_ends_at_the_longest_pause():
    agent = converse([1, 4], "Yes.", end_of_turn="semantic", finished=[False])
    assert agent.times("play") == [near(1 + 2 + 0.05)]


def test_a_verdict_holds_only_for_its_own_pause():
    agent = converse([1, 0.3, 1, 4], "Yes.", end_of_turn="semantic", finished=[True, False])
    assert agent.times("play") == [near(2.3 + 2 + 0.05)]


def talk_over(interruption, level, seconds, after_s=2):
    async def scenario():
        async with calling(LONG, "Yes.", interruption=interruption) as agent:
            await agent.hear(1, after_s)
            await agent.hear(seconds, 8, level=level)
        return agent

    return on_virtual_clock(scenario())


@pytest.mark.parametrize(("mode", "level"), [("keywords", BACKCHANNEL), ("off", KEYWORD)])
def test_other_words_are_heard_but_neither_stop_it_nor_get_an_answer(mode, level):
    agent = talk_over(mode, level, 1)
    assert (agent.times("interrupt"), len(agent.histories)) == ([], 1)
    assert len(agent.reported(events.CallerTranscript)) == 2


@pytest.mark.parametrize("seconds", [0.2, 3])
def test_a_keyword_stops_it_soon_however_long_the_caller_goes_on(seconds):
    agent = talk_over("keywords", KEYWORD, seconds)
    [stopped_s] = agent.times("interrupt")
    assert 3.16 < stopped_s < 3.9
    assert agent.histories[1][2:] == [CallerSaid("Hold on, please.")]


@pytest.mark.parametrize("mode", ["keywords", "off"])
def test_a_turn_that_outlasts_the_reply_is_answered(mode):
    agent = talk_over(mode, BACKCHANNEL, 2, after_s=6)
    assert (agent.times("interrupt"), spoken(agent)[-1]) == ([], "Yes.")


def test_a_quick_answer_gets_no_filler():
    assert spoken(converse([1, 3], "Yes.", fillers="fixed", thinking_s=0.4)) == ["Yes."]


def test_fillers_cover_slow_answers_in_turn_and_are_kept_from_the_brain():
    agent = converse([1, 4, 1, 4], "Yes.", "No.", fillers="fixed", thinking_s=1)
    assert spoken(agent) == ["One moment.", "Yes.", "Let me see.", "No."]
    rehearsal_s = 0.15
    assert agent.times("play")[0] == near(rehearsal_s + 1 + 0.4 + 0.5)
    assert [said.text for said in agent.histories[1]] == ["1.0 s", "Yes.", "1.0 s"]


@pytest.mark.parametrize(
    ("reply", "thinking_s", "filler"),
    [
        ('"Checking that."', 0.2, "Checking that."),
        ("Checking that.", 0.9, "One moment."),
        ("word " * 20, 0, "One moment."),
        ("", 0, "One moment."),
        (CallError("agent_error", "It broke."), 0, "One moment."),
    ],
)
def test_a_generated_filler_falls_back_and_is_never_late(reply, thinking_s, filler):
    writer = FakeModels([reply], thinking_s=thinking_s)
    agent = converse([1, 4], "Yes.", fillers="generated", thinking_s=2, filler_brain=writer)
    assert spoken(agent) == [filler, "Yes."]
    assert agent.times("play")[0] == near(2.05)
    assert len(agent.reported(events.Notice)) == isinstance(reply, CallError)


def test_a_caller_who_goes_on_over_a_filler_is_heard_even_with_interruption_off():
    agent = converse([1, 1.2, 2, 5], "Yes.", fillers="fixed", interruption="off", thinking_s=2)
    assert agent.histories[-1] == [CallerSaid("1.0 s"), CallerSaid("2.0 s")]


def test_each_stage_is_charged_its_own_delay():
    async def scenario():
        delays = {"recognition_s": 0.5, "thinking_s": 0.1, "fillers": "fixed"}
        async with calling(ToolRequest("look", {}), "Found.", **delays) as agent:
            await agent.hear(1, 1.2)
            await agent.send_tool_result(*agent.reported(events.ToolCalled), 5)
            await agent.hear(0, 2)
        return agent

    [timed] = on_virtual_clock(scenario()).reported(events.StagesTimed)
    truth = {"end_of_turn": 400, "recognition": 228, "thinking": 200, "tools": 472}
    truth |= {"synthesis": 50, "queued": 630}
    expected = {f"{stage}_ms": ms for stage, ms in truth.items()}
    assert dict(timed.stages) == pytest.approx(expected, abs=50)


def test_a_filler_is_first_audio_but_not_the_answer_and_the_account_is_kept(tmp_path):
    async def behave(agent):
        for thinking_ms in (1000, 2000):
            await agent.after_caller_ends(400)
            answer = await agent.begin()
            filler = f"filler-{answer}"
            await agent.report(events.ResponseStarted(response_id=filler, is_filler=True))
            await agent.report(events.AgentTranscript(response_id=filler, text="Hm."))
            await agent.send(filler, speech("word"))
            await agent.end(filler)
            await asyncio.sleep(thinking_ms / 1000)
            await agent.report(events.AgentTranscript(response_id=answer, text="Yes."))
            await agent.send(answer, speech("word"))
            stages = events.Stages(end_of_turn_ms=400, thinking_ms=thinking_ms)
            await agent.report(events.StagesTimed(response_id=answer, stages=stages))
            await agent.end(answer)

    manifest = place(tmp_path, behave, [turn("a"), turn("b")])
    first = manifest.turns[0]
    assert first.time_to_first_audio_ms == pytest.approx(400, abs=30)
    assert first.time_to_answer_ms == pytest.approx(1400, abs=30)
    assert (first.transcript_output, first.reported_stages.thinking_ms) == ("Hm. Yes.", 1000)
    assert manifest.metrics.average_reported_stages_ms.thinking_ms == 1500
