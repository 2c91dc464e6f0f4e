import json

import pytest
from openai.types.chat import ChatCompletionChunk

from tests.support.http_stand_in import http_stand_in
from voxarena.core.agent import Brief, ToolDeclaration
from voxarena.core.errors import CallError, UsageError
from voxarena.core.events import Tokens, ToolCalled
from voxarena.providers.cascade.base_brain import AgentSaid, CallerSaid, ToolRequest
from voxarena.providers.local.adapter import LocalAdapter, local_brain
from voxarena.settings import Settings


def streamed(*deltas, finish="stop"):
    choices = [[{"index": 0, "delta": delta}] for delta in deltas]
    chunks = [{"choices": each} for each in choices]
    if finish:
        usage = {"prompt_tokens": 9, "completion_tokens": 4, "total_tokens": 13}
        chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]})
        chunks.append({"choices": [], "usage": usage})
    head = {"id": "c", "created": 1, "model": "m", "object": "chat.completion.chunk"}
    lines = [ChatCompletionChunk(**head, **chunk).model_dump_json() for chunk in chunks]
    return 200, "text/event-stream", "".join(f"data: {x}\n\n" for x in [*lines, "[DONE]"]).encode()


def call_part(index, **function):
    return {"tool_calls": [{"index": index, "function": function}]}


async def ask(reply, history=None, **environment):
    with http_stand_in(reply) as server:
        brief = Brief(
            model="qwen",
            system_prompt="Be brief.",
            tools=[ToolDeclaration(name="look")],
            options={"base_url": server.url},
        )
        brain = local_brain(brief, Settings(environment=environment))
        try:
            thoughts = [each async for each in brain.respond(history or [CallerSaid("Hi")])]
        finally:
            await brain.close()
    return thoughts, server.requests[0]


async def test_text_comes_a_sentence_at_a_time():
    parts = ["It is $1", "2.", "50. Dr. Lee", " is in. ", "Bye"]
    reply = streamed(*({"content": part} for part in parts))
    thoughts, request = await ask(reply, LOCAL_LLM_API_KEY="local-key")
    usage = Tokens(input_text=9, output_text=4)
    assert thoughts == ["It is $12.50.", "Dr. Lee is in.", "Bye", usage]
    assert request.headers["authorization"] == "Bearer local-key"
    assert (request.json["model"], request.json["tools"][0]["function"]["name"]) == ("qwen", "look")


async def test_calls_are_assembled_and_bad_arguments_kept():
    reply = streamed(
        call_part(0, name="look", arguments='{"n"'),
        call_part(1, name="look", arguments="[1"),
        call_part(0, arguments=": 2}"),
        finish="tool_calls",
    )
    thoughts, _ = await ask(reply)
    assert thoughts[1:] == [ToolRequest("look", {"n": 2}), ToolRequest("look", {}, "[1")]


async def test_every_call_in_the_history_has_an_answer():
    calls = [ToolCalled(response_id="r", call_id=name, name="look") for name in "ab"]
    _, request = await ask(streamed(), [CallerSaid("Hi"), AgentSaid("", calls, {"a": 1})])
    answered, abandoned = request.json["messages"][-2:]
    assert answered == {"role": "tool", "tool_call_id": "a", "content": "1"}
    assert "error" in json.loads(abandoned["content"])


async def test_the_openai_key_never_goes_to_another_server(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-openai-only")
    _, request = await ask(streamed())
    assert "sk-for-openai-only" not in str(request.headers)


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ((401, "application/json", b"{}"), "key_refused"),
        ((500, "application/json", b"{}"), "agent_error"),
        ((200, "text/html", b"<html>"), "protocol_error"),
        ((200, "text/event-stream", b"data: {oops\n\n"), "protocol_error"),
        (streamed({"content": "Half a"}, finish=None), "protocol_error"),
    ],
)
async def test_a_fault_ends_the_call_with_its_kind(reply, kind):
    with pytest.raises(CallError) as raised:
        await ask(reply)
    assert raised.value.kind == kind


@pytest.mark.parametrize(("model", "has_server"), [("qwen", False), ("minilm", True)])
def test_a_text_model_and_its_server_come_together(model, has_server):
    with http_stand_in(streamed()) as server, pytest.raises(UsageError, match="base_url"):
        options = {"base_url": server.url} if has_server else {}
        LocalAdapter.prepare(Brief(model=model, system_prompt="", options=options), Settings())
