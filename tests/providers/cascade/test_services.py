"""Pipecat's real OpenAI services, against a stand-in on loopback."""

import asyncio
import json
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from aiohttp import web

from tests.support.cascade import Recording
from voxarena.core import events
from voxarena.core.agent import Brief, ToolDeclaration
from voxarena.core.errors import CallError
from voxarena.providers.cascade.adapter import CascadeAdapter
from voxarena.providers.cascade.base_brain import CallerSaid
from voxarena.settings import Settings

KEY = "sk-for-the-stand-in"
PCM = b"\0\x10" * 24_000
CALL = {"index": 0, "id": "x", "function": {"name": "get_hours", "arguments": '{"day": "monday"}'}}


class Probe(Recording, CascadeAdapter):
    pass


@pytest.fixture
async def vendor():
    seen = SimpleNamespace(chats=[], speeches=[], keys=set(), refusing=None, streamed=0)

    @web.middleware
    async def check_key(request, handler):
        seen.keys.add(request.headers["authorization"])
        if seen.refusing and seen.refusing in request.path:
            return web.json_response({"error": {"message": f"Wrong key {KEY}"}}, status=401)
        return await handler(request)

    async def transcribe(request):
        assert (await request.post())["file"].file.read(4) == b"RIFF"
        return web.json_response({"text": "When do you open?"})

    async def listen(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "session.created"})
        async for message in socket:
            match message.json()["type"]:
                case "session.update":
                    await socket.send_json({"type": "session.updated"})
                case "input_audio_buffer.append":
                    seen.streamed += 1
                case "input_audio_buffer.commit":
                    done = "conversation.item.input_audio_transcription.completed"
                    await socket.send_json({"type": done, "transcript": "When do you open?"})
        return socket

    async def chat(request):
        seen.chats.append(asked := await request.json())
        last = asked["messages"][-1]
        deltas = [{"content": "We open"}, {"content": " at ten. Come"}, {"content": " by."}]
        if last["content"] == "When do you open?":
            deltas = [{"tool_calls": [CALL]}]
        chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
        usage = {"prompt_tokens": 9, "completion_tokens": 4, "total_tokens": 13}
        chunks.append({"choices": [], "usage": usage})
        response = web.StreamResponse(headers={"content-type": "text/event-stream"})
        await response.prepare(request)
        for chunk in chunks[: 2 if last["content"] == "Stall" else None]:
            await response.write(f"data: {json.dumps(chunk)}\n\n".encode())
        if last["content"] == "Stall":
            await asyncio.Event().wait()
        return response

    async def speak(request):
        seen.speeches.append(await request.json())
        return web.Response(body=PCM)

    app = web.Application(middlewares=[check_key])
    app.router.add_post("/audio/transcriptions", transcribe)
    app.router.add_post("/chat/completions", chat)
    app.router.add_post("/audio/speech", speak)
    app.router.add_get("/realtime", listen)
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    seen.host = f"127.0.0.1:{runner.addresses[0][1]}"
    yield seen
    await runner.cleanup()


@asynccontextmanager
async def connected(vendor, **options):
    stages = {stage: {"service": f"OpenAI{stage.upper()}Service"} for stage in ("stt", "llm")}
    stages["tts"] = {"service": "OpenAITTSService", "settings": {"voice": "nova"}}
    brief = Brief(
        model="gpt-test",
        system_prompt="Be brief.",
        tools=[ToolDeclaration(name="get_hours")],
        options=stages | options,
    )
    settings = Settings({"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": f"http://{vendor.host}"})
    lineup = Probe.line_up(brief, settings)
    lineup.speech_probability = lambda window: float(window.any())
    agent = Probe(brief, settings, lineup)
    agent.log = []
    try:
        await agent.connect()
        yield agent, lineup
    finally:
        await agent.disconnect()


async def ask_for_the_hours(agent):
    async def until(kind, count):
        while len(agent.reported(kind)) < count:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async with asyncio.timeout(60), asyncio.TaskGroup() as group:
        listening = group.create_task(agent.listen())
        for pcm in [b"\0\x10" * 320] * 25 + [bytes(640)] * 25:
            await agent.send_audio(pcm)
        await until(events.ToolCalled, 1)
        await agent.send_tool_result(*agent.reported(events.ToolCalled), {"opens": "10:00"})
        await until(events.ResponseEnded, 2)
        listening.cancel()


def streaming(vendor):
    return {
        "service": "OpenAIRealtimeSTTService",
        "arguments": {"base_url": f"ws://{vendor.host}/realtime", "ttfs_p99_latency": 0.2},
        "keys": {"api_key": "OPENAI_API_KEY"},
    }


@pytest.mark.parametrize("streams", [False, True])
async def test_a_turn_with_a_tool_goes_through_all_three_services(vendor, streams):
    async with connected(vendor, **{"stt": streaming(vendor)} if streams else {}) as (agent, _):
        await ask_for_the_hours(agent)
    [call] = agent.reported(events.ToolCalled)
    assert (call.name, call.args) == ("get_hours", {"day": "monday"})
    asked = vendor.chats[1]
    assert (asked["model"], asked["tools"][0]["function"]["name"]) == ("gpt-test", "get_hours")
    contents = [message["content"] for message in asked["messages"]]
    assert contents == ["Be brief.", "When do you open?", "", '{"opens": "10:00"}']
    said = [(each["input"], each["voice"]) for each in vendor.speeches]
    assert said == [("We open at ten.", "nova"), ("Come by.", "nova")]
    assert agent.played.count(b"\0\x10") == len(PCM)
    assert (vendor.keys, vendor.streamed > 0) == ({f"Bearer {KEY}"}, streams)
    assert len(agent.reported(events.StagesTimed)) == 1
    # The tokens alone would be part of a bill.
    assert agent.reported(events.Usage) == []


@pytest.mark.parametrize("path", ["transcriptions", "chat", "speech", "realtime"])
async def test_a_refused_key_ends_the_call_and_is_not_repeated(vendor, path):
    vendor.refusing = path
    options = {"stt": streaming(vendor)} if path == "realtime" else {}
    with pytest.RaisesGroup(CallError, allow_unwrapped=True, flatten_subgroups=True) as raised:
        async with connected(vendor, **options) as (agent, _):
            await ask_for_the_hours(agent)
    error = raised.value
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    assert (error.kind, "401" in str(error), KEY in str(error)) == ("key_refused", True, False)


async def test_a_request_given_up_leaves_nothing_in_the_next(vendor):
    async with connected(vendor) as (_, lineup):
        for stream in (lineup.brain.respond([CallerSaid("Stall")]), lineup.voice.synthesize("Hi.")):
            await anext(stream)
            await stream.aclose()
        thoughts = [each async for each in lineup.brain.respond([CallerSaid("Hi")])]
        sounds = [each async for each in lineup.voice.synthesize("Bye.")]
    assert thoughts == ["We open at ten.", events.Tokens(input_text=9, output_text=4), "Come by."]
    assert b"".join(sound.pcm() for sound in sounds) == PCM


async def test_another_server_gets_no_key_that_was_not_named(vendor, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    llm = {"service": "OpenAILLMService", "arguments": {"base_url": f"http://{vendor.host}"}}
    async with connected(vendor, llm=llm) as (_, lineup):
        assert [each async for each in lineup.brain.respond([CallerSaid("Hi")])]
    assert vendor.keys == {"Bearer none"}
