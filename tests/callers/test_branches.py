import asyncio

import numpy as np
import pytest

from tests.support.sounds import silence, speech
from tests.support.virtual_call import answering, check, place, turn
from voxarena.call.faculties import Faculties
from voxarena.catalog.scripts import load_script
from voxarena.core.script import Script
from voxarena.core.workdir import RunFolder
from voxarena.runs.to_script import make_script
from voxarena.scoring.judge.questions import evaluations_of
from voxarena.scoring.recording import Recording
from voxarena.settings import Settings

pytestmark = pytest.mark.usefixtures("on_one_loop")

BOOKING = [
    turn("ask"),
    turn("size") | {"when": {"said": ["how many"]}},
    {"id": "hum", "behavior": {"type": "backchannel"}},
    turn("confirm") | {"when": {"not_said": ["how many", "sorry"]}, "goto": "end"},
    turn("complain"),
]


def statuses(manifest):
    return {each.utterance_id: each.status for each in manifest.turns}


def test_a_turn_that_is_passed_over_counts_for_nothing(tmp_path):
    evaluations = [{"name": "kind", "prompt": "It is kind."}]
    script = Script(turns=BOOKING, expect_state={"bookings": 0}, evaluations=evaluations)
    call = place(tmp_path, answering("Yes.", "Done."), [], script=script)
    assert [name for name, status in statuses(call).items() if status != "not_taken"] == [
        "ask",
        "confirm",
    ]
    metrics = call.metrics
    assert (call.status, metrics.pass_rate, metrics.not_taken_turns) == ("completed", 1, 3)
    assert metrics.total_turns == metrics.measured_turns == metrics.passed_turns == 2
    assert check(call.turns[3], "expect_state").status == "pass"
    assert [each.name for each, _ in evaluations_of(3, call)] == ["kind"]

    made = make_script(call, RunFolder(tmp_path), tmp_path / "made", audio=False)
    saved = load_script(made.path)
    assert [(t.id, t.when, t.goto) for t in saved.turns] == [
        ("ask", None, None),
        ("confirm", None, None),
    ]
    assert saved.expect_state == {"bookings": 0}


def test_a_clarifying_question_is_answered(tmp_path):
    turns = [each for each in BOOKING if each["id"] != "hum"]
    call = place(tmp_path, answering("For HOW many?", "Sorry, we are full.", "Oh."), turns)
    assert list(statuses(call).values()) == ["answered", "answered", "not_taken", "answered"]


def test_a_branch_on_a_tool_call(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(300)
        await agent.use(("c1", "book", {}))
        await agent.say("Booked.")
        await answering("Bye.")(agent)

    turns = [
        turn("ask"),
        turn("insist") | {"when": {"not_called": ["book"]}},
        turn("thank") | {"when": {"called": ["book"], "matches": ["^book"]}},
    ]
    call = place(tmp_path, behave, turns)
    assert list(statuses(call).values()) == ["answered", "not_taken", "answered"]


def test_words_that_were_never_played_lead_nowhere(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(300)
        await agent.say("Well now let me see how many", *[speech("question")] * 4)
        await asyncio.sleep(1)
        await agent.interrupt()

    call = place(tmp_path, behave, BOOKING[:2])
    assert statuses(call) == {"ask": "answered", "size": "not_taken"}


def test_an_agent_without_a_transcript_is_recognised_once(tmp_path):
    heard = []

    class Ears(Faculties):
        async def recognise(self, sound):
            heard.append(sound.duration_ms)
            await asyncio.sleep(1)
            return "Which day?"

    turns = [*BOOKING[:2], turn("day") | {"when": {"said": ["day"]}}]
    ears = Ears(Script(), Settings(environment={}))
    call = place(tmp_path, answering(None, "Fine."), turns, faculties=ears, recognise=lambda _: "")
    assert list(statuses(call).values()) == ["answered", "not_taken", "answered"]
    assert len(heard) == 1


def test_an_agent_may_hang_up_before_turns_that_were_not_due(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(300)
        await agent.say("Goodbye.", speech("word"), silence(100))
        await agent.leave()

    call = place(tmp_path, behave, BOOKING[:2])
    assert (call.status, statuses(call)["size"]) == ("completed", "not_taken")


def test_keys_are_tones_with_true_edges_and_messages(tmp_path):
    agents = []

    async def behave(agent):
        agents.append(agent)
        await agent.after_caller_starts(1500)
        await agent.say("Thank you.")

    call = place(tmp_path, behave, [{"id": "pin", "keys": "1 d,#"}])
    edges = call.speech.caller
    assert [(end - start, start - edges[0][0]) for start, end in edges] == [
        (100, 0),
        (100, 200),
        (100, 900),
    ]
    assert [key for key, _ in agents[0].keys] == ["1", "D", "#"]
    assert [ms for _, ms in agents[0].keys] == pytest.approx([end for _, end in edges], abs=1)
    assert call.turns[0].time_to_first_audio_ms == pytest.approx(500, abs=10)
    assert call.turns[0].text_input == "(presses 1D#)"
    recording = Recording.read(RunFolder(tmp_path))
    for span, pair in zip(edges, [(697, 1209), (941, 1633), (941, 1477)], strict=True):
        tone = recording.sound("caller", span)
        spectrum = np.abs(np.fft.rfft(tone.samples, tone.rate))
        assert (spectrum[:1000].argmax(), 1000 + spectrum[1000:].argmax()) == pytest.approx(
            pair, abs=2
        )
