import asyncio

import numpy as np
import pytest

from tests.support.sounds import silence, sound, speech
from tests.support.virtual_call import answering, check, place
from voxarena.call.acting import Move, move_in
from voxarena.call.faculties import Faculties
from voxarena.catalog.scripts import load_script
from voxarena.core.errors import CallError
from voxarena.core.result import Verdict
from voxarena.core.sample import Sample
from voxarena.core.script import Script
from voxarena.core.workdir import RunFolder
from voxarena.runs.clips import load_recordings
from voxarena.runs.to_script import make_script
from voxarena.scoring.judge.questions import hearings_of
from voxarena.scoring.recording import Recording
from voxarena.scoring.score import score
from voxarena.scoring.statistics.comparison import compare
from voxarena.scoring.statistics.pooling import describe
from voxarena.settings import Settings

pytestmark = pytest.mark.usefixtures("on_one_loop")


class Actor(Faculties):
    """Says its lines, after thinking for three seconds."""

    def __init__(self, script, lines):
        super().__init__(script, Settings(environment={}))
        self._lines = iter(lines)
        self.prompts = []

    async def think(self, prompt):
        self.prompts.append(prompt)
        await asyncio.sleep(3)
        if (line := next(self._lines, None)) is None:
            raise CallError("caller_failed", "It is lost for words.")
        return move_in(line), "actor", None

    async def _synthesize(self, text, persona):
        return sound(silence(100), speech("question"), silence(100))


def improvise(path, behave, lines, **scenario):
    [script] = Script(
        personas=[{"name": "Ann", "prompt": "You are brisk."}],
        scenarios=[{"name": "table", "goal": "Book for two.", **scenario}],
        waits={"reply_s": 2},
    ).calls()
    actor = Actor(script, lines)
    path.mkdir(exist_ok=True)
    return place(path, behave, [], script=script, faculties=actor), actor


def test_a_call_is_scored_from_its_log_and_saved_as_a_script(tmp_path):
    agents = []

    async def behave(agent):
        agents.append(agent)
        await answering("For how many?", "Booked.")(agent)

    lines = ["A table, please.", "Two.", "[END]"]
    secret = [{"name": "polite", "prompt": "It says please."}]
    call, actor = improvise(tmp_path, behave, lines, evaluations=secret)
    assert [(t.text_input, t.transcript_output) for t in call.turns] == [
        ("A table, please.", "For how many?"),
        ("Two.", "Booked."),
    ]
    assert [t.time_to_first_audio_ms for t in call.turns] == pytest.approx([600, 600], abs=10)
    assert (call.status, call.caller.ending) == ("completed", "done")
    assert call.caller.thinking_ms == pytest.approx(9000, abs=60)
    assert np.diff(agents[0].frames) == pytest.approx(20, abs=0.01)
    last = actor.prompts[-1]
    assert (last.earlier[1], last.material) == (("For how many?", "Two."), "Booked.")
    assert "It says please" not in last.instructions

    folder = RunFolder(tmp_path)
    assert score(call, Recording.read(folder)) == call
    saved = load_script(make_script(call, folder, tmp_path / "made", audio=True).path)
    assert [t.text for t in saved.turns] == lines[:2]
    assert [each.name for each in saved.evaluations] == ["polite"]
    assert [clip.origin.synthetic for clip in load_recordings(saved).values()] == [True, True]


def test_a_prompt_during_its_thinking_is_heard_out_and_is_no_dead_air(tmp_path):
    async def behave(agent):
        await answering("For how many?")(agent)
        await asyncio.sleep(3.5)
        await agent.say("Hello?", speech("question"))
        await answering("Booked.")(agent)

    call, actor = improvise(tmp_path, behave, ["A table.", "Too late.", "Two. [END]"])
    assert [t.text_input for t in call.turns] == ["A table.", "Two."]
    assert actor.prompts[-1].material == "For how many? Hello?"
    assert call.metrics.max_dead_air_ms < 500
    assert not call.overlaps


def test_its_own_failure_is_an_error_and_half_a_call_is_not_judged(tmp_path):
    goal = {"expect_state": {"bookings": 1}, "evaluations": [{"name": "a", "prompt": "Booked."}]}
    call, _ = improvise(tmp_path, answering("For how many?"), ["A table."], **goal)
    assert (call.error_kind, Verdict(call, "", []).exit_code) == ("caller_failed", 3)
    assert call.turns[0].evaluation_passed
    assert check(call.turns[1], "expect_state").status == "error"
    assert not any(q.of_call for each in hearings_of(call) for q in each.questions.values())


@pytest.mark.parametrize(
    ("replies", "limit", "ending", "turns"),
    [(9, {"max_turns": 2}, "max_turns", 2), (9, {"max_s": 2}, "max_s", 1), (1, {}, "no_reply", 3)],
)
def test_it_hangs_up_at_a_limit(tmp_path, replies, limit, ending, turns):
    call, _ = improvise(tmp_path, answering(*["Hm."] * replies), ["Again."] * 9, **limit)
    assert (call.caller.ending, len(call.turns)) == (ending, turns)
    assert any("not because it was done" in each for each in call.warnings)


def test_improvised_turns_are_compared_call_by_call(tmp_path):
    def sample(name, delay_ms, *calls):
        made = [
            improvise(tmp_path / f"{name}{n}", answering("A.", "B.", delay_ms=delay_ms), lines)[0]
            for n, lines in enumerate(calls)
        ]
        samples = [Verdict(each, "", []).result().sample() for each in made]
        statistics = describe(samples, made[0].metrics)
        assert (statistics.turns, statistics.pass_k) == ([], [])
        return Sample(agent=name, provider="puppet", calls=samples)

    before = sample("a", 400, ["One. [END]"], ["Two.", "Three. [END]"])
    found = compare(before, sample("b", 900, ["Four. [END]"], ["Five. [END]"]))
    assert found.differences[0].difference == pytest.approx(500, abs=10)
    assert [turn.id for turn in found.differences[0].worse_turns] == ["improvised"]
    assert not found.warnings


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ('Caller: "Hi there." *smiles*\nAgent: Hello!', Move("Hi there.")),
        ("<think>Should I [END]?</think> For **two**.", Move("For two.")),
        ("Thanks, bye. [end] Anything else?", Move("Thanks, bye.", is_last=True)),
        ("At the week's end.", Move("At the week's end.")),
        ("Thanks. Goodbye!", Move("Thanks. Goodbye!", is_last=True)),
        ("[END]", Move(is_last=True)),
        ("[PRESS 1 2#]", Move(keys="12#")),
        ("Yes. " + "word " * 200, Move("Yes.")),
        (" ... ", None),
    ],
)
def test_what_is_made_of_a_models_answer(answer, move):
    assert move_in(answer) == move
