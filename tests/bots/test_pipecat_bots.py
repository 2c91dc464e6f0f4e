"""Each protocol, against Pipecat's own transport and serializers in another process."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.bot_calls import call_all, word
from tests.support.pipecat_bot import STORY_MS, TOKEN

PROTOCOLS = ["websocket", "pipecat", "twilio-stream"]
each_protocol = pytest.mark.parametrize("protocol", PROTOCOLS)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("bots")


@pytest.fixture(scope="module")
def calls(folder):
    command = [sys.executable, "-m", "tests.support.pipecat_bot"]
    root = Path(__file__).parents[2]
    with (
        (folder.parent / "bot.log").open("w") as log,
        subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=log, text=True) as bot,
    ):
        try:
            yield _call(folder, int(bot.stdout.readline()))
        finally:
            bot.kill()


def _call(folder, port):
    story = [word("a"), word("b", behavior={"type": "barge_in", "delay_ms": 800})]
    wanted = {}
    for protocol in PROTOCOLS:
        url = f"ws://127.0.0.1:{port}/{protocol}?token={TOKEN}"
        options = {"url": url, "headers": {"Authorization": f"Bearer {TOKEN}"}}
        options["greets_first"] = protocol == "pipecat"
        leaving = options | {"url": f"{url}&hangs_up=1"}
        wanted[protocol, "story"] = protocol, options, story
        wanted[protocol, "hang_up"] = protocol, leaving, [word("a"), word("b")]
    wanted["refused"] = "pipecat", {"url": url}, story
    return call_all(folder, wanted, {"connect_s": 60, "reply_s": 60})


@each_protocol
def test_a_story_is_interrupted_and_the_next_question_answered(calls, protocol):
    manifest = calls[protocol, "story"]
    assert manifest.status == "completed", manifest.error_message
    story, answer = manifest.turns
    assert (story.status, answer.status) == ("answered", "answered")
    assert story.time_to_first_audio_ms > 300
    assert manifest.speech.agent[-1][1] < story.reply_start_ms + STORY_MS
    assert answer.transcript_output == ("Okay." if protocol == "pipecat" else "recognised")


@each_protocol
def test_the_bots_interruption_clears_the_line(calls, folder, protocol):
    (log,) = folder.glob(f"results/*/{calls[protocol, 'story'].run_id}/events.jsonl")
    assert log.read_text().count('"interrupted"') == 2


def test_rtvi_brings_the_greeting_and_both_transcripts(calls):
    manifest = calls["pipecat", "story"]
    assert manifest.greeting.transcript == "Hello."
    assert manifest.turns[1].transcript_source == "agent"
    assert manifest.turns[1].transcript_input == "Question 2"


@each_protocol
def test_a_hang_up_before_the_scripts_end_is_neither_a_dropped_line_nor_a_pass(calls, protocol):
    manifest = calls[protocol, "hang_up"]
    assert (manifest.status, manifest.error_kind) == ("failed", "agent_left")
    assert manifest.turns[0].status == "answered"
    assert not manifest.turns[1].evaluation_passed


def test_a_missing_header_is_a_refusal(calls):
    assert calls["refused"].error_kind == "key_refused"


def test_no_file_holds_the_token(calls, folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert len(files) > len(calls)
    assert [path for path in files if TOKEN.encode() in path.read_bytes()] == []
