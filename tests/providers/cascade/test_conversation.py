"""A cascade's turn-taking on a virtual clock, with models of known delays."""

import pytest

from tests.support.cascade import calling, converse, on_virtual_clock
from voxarena.core import events
from voxarena.providers.cascade.base_brain import AgentSaid, CallerSaid, ToolRequest


@pytest.mark.parametrize("wait_ms", [400, 1400])
def test_recognition_overlaps_the_end_of_turn_wait(wait_ms):
    agent = converse([1, 3], "Yes.", end_of_turn_ms=wait_ms)
    assert agent.times("play") == [pytest.approx(1 + wait_ms / 1000 + 0.05, abs=0.07)]


def test_a_short_pause_does_not_split_a_turn():
    agent = converse([1, 0.3, 1, 2], "Yes.")
    assert agent.histories == [[CallerSaid("2.0 s")]]


def test_words_are_kept_when_the_caller_goes_on_before_the_reply():
    agent = converse([1, 0.5, 2, 3], "Yes.", recognition_s=1)
    assert agent.histories == [[CallerSaid("1.0 s"), CallerSaid("2.0 s")]]


def test_it_stops_when_cut_into_and_remembers_only_what_was_heard():
    agent = converse([1, 2.2, 1, 2], "aa bb. cc dd. ee ff. gg hh.", "Yes.")
    assert agent.times("interrupt") == [pytest.approx(3.36, abs=0.05)]
    assert agent.histories[1][1] == AgentSaid("aa bb. cc")


def test_a_finished_reply_is_not_interrupted():
    agent = converse([1, 2, 1, 2], "Yes.", "No.")
    assert (len(agent.times("play")), agent.times("interrupt")) == (2, [])


def test_a_click_does_not_stop_the_greeting():
    agent = converse([0, 1, 0.04, 3], first_message="Hello and welcome to you all.")
    assert (agent.times("interrupt"), agent.histories) == ([], [])
    assert agent.reported(events.AgentTranscript)[0].text == "Hello and welcome to you all."


def test_a_long_reply_that_is_cut_ends_as_cancelled():
    agent = converse([1, 2, 1, 2], "On and on. " * 100, "Yes.")
    statuses = [ended.status for ended in agent.reported(events.ResponseEnded)]
    assert statuses == ["cancelled", "completed"]


def test_a_result_is_answered_in_a_response_of_its_own():
    async def scenario():
        async with calling(ToolRequest("look", {}), "Found.") as agent:
            await agent.hear(1, 1)
            await agent.send_tool_result(*agent.reported(events.ToolCalled), 5)
            await agent.hear(0, 1)
        return agent

    agent = on_virtual_clock(scenario())
    assert list(agent.histories[1][-1].results.values()) == [5]
    assert len(agent.reported(events.ResponseEnded)) == 2


def test_a_running_tool_is_given_up_when_the_caller_speaks():
    agent = converse([1, 1, 1, 2], ToolRequest("look", {}), "Yes.")
    [call], [cancelled] = agent.reported(events.ToolCalled), agent.reported(events.ToolCancelled)
    assert cancelled.call_id == call.call_id
    assert len(agent.times("play")) == 1
