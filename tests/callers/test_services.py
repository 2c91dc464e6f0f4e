"""The caller's real clients and threads, against loopback stand-ins."""

import asyncio
import json
import threading

import pytest

from tests.support.http_stand_in import http_stand_in
from tests.support.sounds import silence, sound, speech
from voxarena.call.acting import Move
from voxarena.call.faculties import Faculties
from voxarena.call.off_loop import off_loop
from voxarena.core.errors import CallError, UsageError
from voxarena.core.script import Script
from voxarena.llm.base_model import Prompt
from voxarena.runs.clips import prepare_clips
from voxarena.settings import Settings

SCRIPT = Script(
    personas=[{"name": "A", "prompt": "Brisk.", "tts": "cartesia", "voice": "v1", "pace": 1.2}],
    scenarios=[{"name": "b", "goal": "Book."}],
    simulator={"stt": "deepgram", "model": "small"},
)
PROMPT = Prompt("Act.", "How many?", (("Hello.", "A table."),))
SPOKEN = sound(silence(100), speech("question"), silence(100))


def as_json(body, status=200):
    return status, "application/json", json.dumps(body).encode()


def chat(text):
    return as_json({"choices": [{"message": {"content": text}, "finish_reason": "stop"}]})


def faculties(**environment):
    return Faculties(SCRIPT, Settings(environment=environment))


def test_a_compatible_server_is_asked_for_plain_text():
    with http_stand_in(chat(""), chat("Two.")) as server:
        move, model, _ = asyncio.run(faculties(OPENAI_BASE_URL=server.url).think(PROMPT))
    sent = server.requests[-1].json
    assert (move, model, sent.keys()) == (Move("Two."), "small", {"model", "messages"})
    assert [each["role"] for each in sent["messages"]] == ["system", "user", "assistant", "user"]


def test_gemini_is_asked_for_plain_text():
    reply = {"candidates": [{"content": {"parts": [{"text": "Two."}]}, "finishReason": "STOP"}]}
    with http_stand_in(as_json(reply)) as server:
        caller = faculties(GEMINI_BASE_URL=server.url, GOOGLE_API_KEY="key-1")
        assert asyncio.run(caller.think(PROMPT))[0] == Move("Two.")
    assert [each["role"] for each in server.requests[0].json["contents"]] == [
        "user",
        "model",
        "user",
    ]


@pytest.mark.parametrize("reply", [chat("..."), as_json({}, 401), (200, "text/html", b"<p>")])
def test_a_model_that_fails_is_the_callers_fault(reply):
    with http_stand_in(reply) as server, pytest.raises(CallError) as caught:
        asyncio.run(faculties(OPENAI_BASE_URL=server.url).think(PROMPT))
    assert caught.value.kind == "caller_failed"


def test_cartesia_speaks_and_deepgram_listens():
    words = {"results": {"channels": [{"alternatives": [{"transcript": "How many?"}]}]}}
    with http_stand_in((200, "audio/pcm", SPOKEN.at_rate(24_000).pcm()), as_json(words)) as server:
        caller = faculties(
            CARTESIA_BASE_URL=server.url,
            CARTESIA_API_KEY="key-c",
            DEEPGRAM_BASE_URL=server.url,
            DEEPGRAM_API_KEY="key-d",
        )
        clip = asyncio.run(caller.voice(Move("Two."), 8_000))
        assert asyncio.run(caller.recognise(SPOKEN)) == "How many?"
    voiced, heard = server.requests
    assert clip.speech[0][0] == pytest.approx(100, abs=10)
    assert (voiced.path, voiced.headers["x-api-key"]) == ("/tts/bytes", "key-c")
    assert (voiced.json["voice"]["id"], voiced.json["generation_config"]) == ("v1", {"speed": 1.2})
    assert heard.headers["authorization"] == "Token key-d"
    assert f"sample_rate={SPOKEN.rate}" in heard.path


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (as_json({}, 401), "refused the key"),
        (as_json("bad key-c", 500), "HTTP 500"),
        (as_json({}), "other than 16-bit audio"),
        ((200, "audio/pcm", bytes(9600)), "made no speech"),
    ],
)
def test_a_voice_that_fails_says_why(reply, cause):
    with http_stand_in(reply) as server, pytest.raises(CallError, match=cause) as caught:
        caller = faculties(CARTESIA_BASE_URL=server.url, CARTESIA_API_KEY="key-c")
        asyncio.run(caller.voice(Move("Two."), 8_000))
    assert "key-c" not in str(caught.value)


@pytest.mark.parametrize(
    ("environment", "cause"),
    [({}, "needs a text model"), ({"OPENAI_API_KEY": "key-1"}, "DEEPGRAM_API_KEY")],
)
def test_a_missing_key_is_found_before_the_call(environment, cause):
    with pytest.raises(UsageError, match=cause):
        prepare_clips(SCRIPT, Settings(environment=environment))


def test_work_is_on_another_thread_and_ends_with_the_call():
    threads, begun = [], threading.Event()

    async def for_ever():
        begun.set()
        try:
            await asyncio.Event().wait()
        finally:
            threads.append(threading.current_thread())

    async def hang_up():
        thinking = asyncio.create_task(off_loop(for_ever))
        await asyncio.to_thread(begun.wait)
        thinking.cancel()

    asyncio.run(hang_up())
    assert len(threads) == 1
    assert threads[0] is not threading.current_thread()
