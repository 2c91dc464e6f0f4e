import json
from base64 import b64encode

import pytest
from pydantic import ValidationError

from tests.support.stand_in import KEY, connected
from voxarena.core import events
from voxarena.core.events import Tokens
from voxarena.providers.frames import AgentInterruptedFrame
from voxarena.providers.openai.messages import ReportedUsage
from voxarena.providers.openai.options import OpenAIOptions
from voxarena.providers.openai.usage import tokens_of
from voxarena.reference.openai_wire import CLIENT_EVENT

STARTED = {"type": "input_audio_buffer.speech_started"}
STOPPED = {"type": "input_audio_buffer.speech_stopped", "item_id": "u1"}
RESULT, REQUEST = "conversation.item.create", "response.create"


def created(response="r1"):
    return {"type": "response.created", "response": {"id": response}}


def done(response="r1", status="completed", **fields):
    return {"type": "response.done", "response": {"id": response, "status": status, **fields}}


def content(kind, item="i1", **fields):
    return {"type": f"response.output_{kind}", "response_id": "r1", "item_id": item, **fields}


def audio(pcm, item="i1"):
    return content("audio.delta", item, delta=b64encode(pcm).decode())


def call(call_id, arguments="{}"):
    fields = {"response_id": "r1", "call_id": call_id, "name": "look", "arguments": arguments}
    return {"type": "response.function_call_arguments.done", **fields}


async def kinds_sent(line):
    return [message["type"] for message in await line.received()]


async def answer(line, index=0):
    await line.adapter.send_tool_result(line.events(events.ToolCalled)[index], {"ok": True})


@pytest.fixture
async def line(tmp_path):
    async with connected("openai", tmp_path) as line:
        yield line


async def test_the_session_carries_the_brief(tmp_path):
    options = {"voice": "cedar", "silence_duration_ms": 250, "transcription_model": "whisper-1"}
    async with connected("openai", tmp_path, options=options, tools=[{"name": "look"}]) as line:
        session = CLIENT_EVENT.validate_python(line.setup).session
        assert line.socket.request.path == "/v1?model=m"
        assert line.socket.request.headers["Authorization"] == f"Bearer {KEY}"
    assert (session.instructions, session.tools[0].name) == ("Be brief.", "look")
    assert session.audio.output.voice == "cedar"
    assert session.audio.input.turn_detection.silence_duration_ms == 250
    assert session.audio.input.transcription.model == "whisper-1"
    assert "temperature" not in line.setup["session"]


async def test_semantic_turn_detection_sends_only_its_own_settings(tmp_path):
    options = {"turn_detection": "semantic_vad", "eagerness": "high"}
    async with connected("openai", tmp_path, options=options) as line:
        detection = line.setup["session"]["audio"]["input"]["turn_detection"]
    assert detection["eagerness"] == "high"
    assert "silence_duration_ms" not in detection
    with pytest.raises(ValidationError, match="no effect"):
        OpenAIOptions(turn_detection="semantic_vad", silence_duration_ms=200)


async def test_a_plain_turn_draws_nothing_from_the_harness(line):
    await line.adapter.send_audio(bytes(960))
    await line.send(STARTED, STOPPED, created(), audio(bytes(96)), {"type": "new.event"}, done())
    assert await kinds_sent(line) == ["input_audio_buffer.append"]
    assert line.events(events.ResponseEnded)[0].status == "completed"


async def test_a_first_message_is_asked_for_with_the_prompt(tmp_path):
    async with connected("openai", tmp_path, first_message="Welcome!") as line:
        [request] = await line.received()
    instructions = CLIENT_EVENT.validate_python(request).response.instructions
    assert "Be brief." in instructions
    assert instructions.endswith("Welcome!")


async def test_one_request_follows_all_results_and_the_end_of_the_response(line):
    await line.send(created(), call("a"))
    await answer(line)
    await line.send(call("b"), done())
    assert await kinds_sent(line) == [RESULT]
    await answer(line, 1)
    await line.send(created("r2"), done("r2"))
    assert await kinds_sent(line) == [RESULT, REQUEST]


async def test_a_result_that_lands_while_the_caller_speaks_draws_no_extra_reply(line):
    await line.send(created(), call("a"), done(), STARTED)
    await answer(line)
    await line.send(STOPPED, created("r2"), done("r2"))
    assert await kinds_sent(line) == [RESULT]


async def test_a_result_that_lands_during_another_response_waits_for_its_end(line):
    await line.send(created(), call("a"), done(), STARTED, STOPPED, created("r2"))
    await answer(line)
    assert await kinds_sent(line) == [RESULT]
    await line.send(done("r2"))
    assert await kinds_sent(line) == [REQUEST]


async def test_a_request_that_crossed_a_response_is_repeated_after_it(line):
    await line.send(created(), call("a"), done())
    await answer(line)
    busy = {"type": "error", "error": {"code": "conversation_already_has_active_response"}}
    await line.send(created("r2"), busy)
    assert await kinds_sent(line) == [RESULT, REQUEST]
    await line.send(done("r2"))
    assert await kinds_sent(line) == [REQUEST]


async def test_a_repeated_call_is_one_but_a_reused_id_is_another(line):
    await line.send(created(), call("a", '{"n":1}'), call("a", '{"n": 1}'), call("a", '{"n":2}'))
    first, second = line.events(events.ToolCalled)
    assert (first.args, second.args) == ({"n": 1}, {"n": 2})
    assert first.call_id != second.call_id
    await answer(line, 1)
    [result] = await line.received()
    assert (result["item"]["call_id"], json.loads(result["item"]["output"])) == ("a", {"ok": True})


@pytest.mark.parametrize("arguments", ['{"n": ', "[1]", '{"n": NaN}', '{"n": 1e999}'])
@pytest.mark.parametrize(("status", "reported"), [("completed", 1), ("cancelled", 0)])
async def test_broken_arguments_count_unless_an_interruption_broke_them(
    line, arguments, status, reported
):
    item = {"type": "function_call", "call_id": "a", "name": "look", "arguments": arguments}
    await line.send(created(), call("a", arguments), done(status=status, output=[item]))
    assert [c.malformed_args for c in line.events(events.ToolCalled)] == [arguments] * reported


@pytest.mark.parametrize(
    ("played_ms", "cuts"),
    [(40.9, [("i1", 40), ("i2", 0)]), (130, [("i2", 30)]), (150, []), (9000, [])],
)
async def test_truncation_is_at_what_was_played_and_never_beyond(line, played_ms, cuts):
    await line.send(created(), audio(bytes(4800)), audio(bytes(2400), "i2"))
    await line.adapter.on_playback_cut("r1", played_ms)
    await line.adapter.on_playback_cut("r1", played_ms + 5)
    assert [(m["item_id"], m["audio_end_ms"]) for m in await line.received()] == cuts


@pytest.mark.parametrize("yields", [True, False])
async def test_the_callers_speech_cuts_playback_only_for_an_agent_that_yields(tmp_path, yields):
    async with connected("openai", tmp_path, options={"interrupt_response": yields}) as line:
        await line.send(STARTED)
    assert any(isinstance(frame, AgentInterruptedFrame) for frame in line.frames) == yields


async def test_odd_chunks_keep_samples_whole(line):
    await line.send(created(), audio(b"abc"), audio(b"d"), audio(b"efg"), audio(b"xy", "i2"))
    assert [pcm for _, pcm in line.audio()] == [b"ab", b"cd", b"ef", b"xy"]


async def test_a_transcript_is_taken_once_from_its_pieces_or_else_whole(line):
    await line.send(
        created(),
        content("audio_transcript.delta", delta="One "),
        content("audio_transcript.delta", delta="moment."),
        content("audio_transcript.done", transcript="One moment."),
        content("audio_transcript.done", "i2", transcript="Yes."),
    )
    assert "".join(e.text for e in line.events(events.AgentTranscript)) == "One moment. Yes."


@pytest.mark.parametrize(
    ("message", "kind", "reason"),
    [
        ({"type": "error", "error": {"message": "Bad voice"}}, "agent_error", "Bad voice"),
        ({"type": "error", "error": {"code": "invalid_api_key"}}, "key_refused", "OPENAI_API_KEY"),
        ({"type": "error", "error": {"code": "session_expired"}}, "line_dropped", "expired"),
        (
            done(status="failed", status_details={"error": {"message": "Rate limit reached"}}),
            "agent_error",
            "Rate limit reached",
        ),
        ({"type": "response.audio.delta"}, "protocol_error", "beta"),
        (content("audio.delta", delta="not base64!"), "protocol_error", "delta"),
        ({"type": "response.done"}, "protocol_error", "response: Field required"),
    ],
)
async def test_the_first_error_ends_the_call(line, message, kind, reason):
    await line.send(message)
    fault = await line.fault()
    assert fault.kind == kind
    assert reason in str(fault)


def test_usage_is_split_into_disjoint_kinds():
    heard = {"text_tokens": 100, "audio_tokens": 50, "cached_tokens": 70}
    split = {"cached_tokens_details": {"text_tokens": 60, "audio_tokens": 10}}
    usage = {
        "input_tokens": 150,
        "output_tokens": 25,
        "output_token_details": {"text_tokens": 5, "audio_tokens": 20},
    }
    said = {"output_text": 5, "output_audio": 20}
    assert tokens_of(ReportedUsage(**usage, input_token_details=heard | split)) == Tokens(
        input_text=40, input_audio=40, cached_text=60, cached_audio=10, **said
    )
    unsplit = tokens_of(ReportedUsage(**usage, input_token_details=heard))
    assert unsplit == Tokens(unattributed=150, **said)


@pytest.mark.parametrize("wire_id", ["r1", None])
async def test_responses_are_kept_apart_when_ids_are_reused_or_missing(line, wire_id):
    for text in ("First.", "Second."):
        words = content("audio_transcript.done", transcript=text)
        await line.send(STARTED, STOPPED, created(wire_id), audio(b"aa"), words, done(wire_id))
    first, second = (response_id for response_id, _ in line.audio())
    assert first != second
    for kind in (events.ResponseStarted, events.AgentTranscript, events.ResponseEnded):
        assert [event.response_id for event in line.events(kind)] == [first, second]


async def test_a_response_that_was_never_announced_starts_with_its_content(line):
    await line.send(STARTED, STOPPED, call("a"), done())
    await answer(line)
    assert [event.response_id for event in line.events(events.ResponseStarted)] == ["r1"]
    assert await kinds_sent(line) == [RESULT, REQUEST]


@pytest.mark.parametrize("next_id", ["r1", "r2"])
async def test_an_interrupted_response_left_open_ends_when_the_next_starts(line, next_id):
    await line.send(created(), audio(b"aa"), STARTED, STOPPED, created(next_id), done(next_id))
    first, second = line.events(events.ResponseEnded)
    assert (first.response_id, first.status, second.status) == ("r1", "cancelled", "completed")
    assert second.response_id != "r1"


@pytest.mark.parametrize("left_out", [{}, {"arguments": ""}])
async def test_a_call_listed_again_without_its_arguments_is_not_a_second_call(line, left_out):
    item = {"type": "function_call", "call_id": "a", "name": "look", **left_out}
    await line.send(created(), call("a", '{"n": 1}'), done(output=[item]))
    assert [made.args for made in line.events(events.ToolCalled)] == [{"n": 1}]
    assert line.events(events.Notice) == []


async def test_a_call_repeated_in_a_later_response_runs_once_and_is_reported(line):
    await line.send(created(), call("a"), done(), created(), call("a"), call("a"), done())
    assert len(line.events(events.ToolCalled)) == 1
    [notice] = line.events(events.Notice)
    assert "ran only once" in notice.message
