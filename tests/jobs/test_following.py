"""What a watcher is told of a call that was placed on a virtual clock."""

import asyncio

from tests.support.sounds import talk
from tests.support.virtual_call import answering, place, turn
from voxarena.core.events import Notice, TurnEnded
from voxarena.core.workdir import RunFolder
from voxarena.scoring.recording import Recording
from voxarena.scoring.so_far import RunningScore
from voxarena.server.follower import Follower
from voxarena.server.routers.live import _relay
from voxarena.store.manifests import write_manifest


def scores_at_each_turns_end(manifest, folder):
    events, score = Recording.read(folder).events, RunningScore(manifest.spec)
    ends = [index for index, event in enumerate(events, 1) if isinstance(event, TurnEnded)]
    return [score.turns(Recording(folder, events[:end])) for end in ends]


def test_live_scores_are_the_final_ones_and_an_interrupted_turn_waits_for_its_stop(tmp_path):
    async def behave(agent):
        await agent.after_caller_ends(600)
        await agent.say("Once upon a time there was a diner.", talk(5000))
        await agent.after_caller_starts(300)
        await agent.interrupt()
        await answering("We open on Monday.", "It costs $99.")(agent)

    turns = [turn("a", interrupted=True), turn("b", 1000), turn("c")]
    manifest = place(tmp_path, behave, turns)
    final = [each.model_copy(update={"audio_output_path": None}) for each in manifest.turns]
    assert final[0].interruption_stop_latency_ms and final[2].hallucination_count
    assert scores_at_each_turns_end(manifest, RunFolder(tmp_path)) == [[], final[:2], final]


def test_a_turn_that_needs_recognition_is_not_guessed_at(tmp_path):
    manifest = place(
        tmp_path, answering(None, "Yes."), [turn("a"), turn("b")], recognise=lambda _: "Yes."
    )
    scores = scores_at_each_turns_end(manifest, RunFolder(tmp_path))
    assert [[each.utterance_id for each in turns] for turns in scores] == [[], ["b"]]


async def test_a_stalled_browser_is_read_for_no_further_and_then_misses_nothing(app, tmp_path):
    folder = RunFolder(tmp_path)
    write_manifest(folder, await asyncio.to_thread(place, tmp_path, answering("Hi."), [turn("a")]))
    folder.events.write_text((Notice(message="x" * 1000).model_dump_json() + "\n") * 1000)
    follower, read, sent = Follower(folder, app.state.hub, after=10), [], []
    read_on = follower.read
    follower.read = lambda: read.extend(news := read_on()) or news

    class Browser:
        async def send_text(self, text):
            assert len(read) - len(sent) < 100
            sent.append(text)
            await asyncio.sleep(0)

    await _relay(follower, Browser(), asyncio.get_running_loop().create_future())
    assert [each.seq for each in read if each.type == "event"] == list(range(11, 1001))
    assert len(sent) == len(read) and read[-1].stage == "done"
