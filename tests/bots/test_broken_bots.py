"""Bots that refuse, stall, send garbage or flood, all called at once on loopback."""

import asyncio
import contextlib
import json
import socket
import threading
from urllib.parse import urlsplit

import pytest
from pipecat.frames.protobufs.frames_pb2 import Frame
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from tests.support.bot_calls import call_all, word
from voxarena.core.limits import MAX_MESSAGE_BYTES

TOKEN = "s3cret+of%2Fthe-bot"


def proto(**kind):
    return Frame(**kind).SerializeToString()


def rtvi(kind, **data):
    return proto(message={"data": json.dumps({"label": "rtvi-ai", "type": kind, "data": data})})


def sends(*messages, times=1):
    async def behave(line):
        for _ in range(times):
            for message in messages:
                await line.send(message)

    return behave


def closes(code, reason=""):
    return lambda line: line.close(code, reason)


async def vanishes(line):
    line.transport.abort()


def mark(name):
    return json.dumps({"event": "mark", "mark": {"name": name}})


BOTS = {
    "401": ("websocket", None, "key_refused", "HTTP 401"),
    "503": ("twilio-stream", None, "unreachable", "HTTP 503"),
    "302": ("pipecat", None, "unreachable", "HTTP 302"),
    "vanishes": ("websocket", vanishes, "line_dropped", "without closing"),
    "restarts": ("pipecat", closes(1001), "line_dropped", "code 1001"),
    "crashes": ("twilio-stream", closes(1011, f"no {TOKEN}"), "agent_error", "code 1011"),
    "hangs-up": ("websocket", closes(1000), "agent_left", "hung up"),
    "prose": ("websocket", sends("hello"), "protocol_error", "not a JSON object"),
    "wav": ("websocket", sends(b"RIFF\0\0\0\0WAVEfmt "), "protocol_error", "WAV"),
    "not-protobuf": ("pipecat", sends(b"\xff" * 9), "protocol_error", "not a protobuf"),
    "json": ("pipecat", sends("{}"), "protocol_error", "sent text"),
    "no-rate": ("pipecat", sends(proto(audio={"audio": b"ab"})), "protocol_error", "0 Hz"),
    "fatal": ("pipecat", sends(rtvi("error", error="No TTS", fatal=True)), "agent_error", "No TTS"),
    "no-payload": ("twilio-stream", sends('{"event": "media"}'), "protocol_error", "protocol"),
    "long-mark": ("twilio-stream", sends(mark("m" * 2000)), "flooded", "mark"),
    "hours": ("websocket", sends(bytes(2**20), times=30), "flooded", "600 s"),
    "huge": ("websocket", sends(bytes(MAX_MESSAGE_BYTES + 1)), "flooded", "16 MB"),
    "chatter": ("websocket", sends("{}", times=3000), "flooded", "messages"),
    "wordy": ("pipecat", sends(proto(text={"text": "a" * 200_000})), "flooded", "characters"),
}


def _turn_away(line, request):
    name = urlsplit(request.path).path[1:]
    if not name.isdigit():
        return None
    response = line.respond(int(name), f"{request.path} {request.headers['Authorization'][7:]}")
    response.headers["Location"] = "/hangs-up"
    return response


async def _answer(line):
    with contextlib.suppress(ConnectionClosed):
        await BOTS[urlsplit(line.request.path).path[1:]][1](line)
        async for _ in line:
            pass


@contextlib.contextmanager
def _serving(listener):
    done = threading.Event()

    async def run():
        async with serve(_answer, sock=listener, process_request=_turn_away, close_timeout=0.2):
            await asyncio.to_thread(done.wait)

    thread = threading.Thread(target=asyncio.run, args=[run()])
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _calling(provider, listener, name=""):
    url = f"ws://127.0.0.1:{listener.getsockname()[1]}/{name}?token={TOKEN}"
    options = {"url": url, "headers": {"Authorization": "Bearer s3cret-header"}}
    return provider, options | {"greets_first": True}, [word("a")]


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    listener = socket.create_server(("127.0.0.1", 0))
    wanted = {name: _calling(bot[0], listener, name) for name, bot in BOTS.items()}
    with _serving(listener), pytest.MonkeyPatch.context() as patch:
        patch.setattr("voxarena.providers.bot.base_socket_bot.MAX_BOT_MESSAGES", 200)
        return call_all(tmp_path_factory.mktemp("broken"), wanted, {"connect_s": 60, "reply_s": 60})


@pytest.mark.parametrize("name", BOTS)
def test_each_ends_with_its_own_reason_and_no_secret(calls, name):
    manifest, (_, _, kind, words) = calls[name], BOTS[name]
    assert (manifest.status, manifest.error_kind) == ("failed", kind), manifest.error_message
    assert words in manifest.error_message
    assert "s3cret" not in manifest.model_dump_json()


def test_a_closed_port_and_one_that_never_answers(tmp_path):
    with socket.socket() as closed, socket.create_server(("127.0.0.1", 0)) as mute:
        closed.bind(("127.0.0.1", 0))
        refused = call_all(tmp_path, {"it": _calling("websocket", closed)}, {})["it"]
        stalled = call_all(tmp_path, {"it": _calling("pipecat", mute)}, {"connect_s": 0.2})["it"]
    assert (refused.error_kind, stalled.error_kind) == ("unreachable", "not_ready")
