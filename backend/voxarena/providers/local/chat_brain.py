"""Any text model behind an OpenAI-compatible server, streamed a sentence at a time."""

import json
from collections import defaultdict
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import Any

import httpx2
import openai
from openai.types.chat import ChatCompletionFunctionToolParam
from pydantic import JsonValue, TypeAdapter, ValidationError

from voxarena.core.agent import Brief
from voxarena.core.errors import CallError, FaultKind
from voxarena.core.events import Notice
from voxarena.core.limits import MAX_TRANSCRIPT_CHARS_PER_TURN
from voxarena.llm.openai import text_tokens
from voxarena.providers.cascade.base_brain import Brain, History, Thought, ToolRequest
from voxarena.providers.cascade.messages import messages_of
from voxarena.providers.cascade.sentences import split_sentences
from voxarena.providers.local.options import LocalOptions

_TIMEOUT_S = 60
_ARGUMENTS = TypeAdapter(dict[str, JsonValue])


@dataclass
class _PartialCall:
    name: str = ""
    arguments: str = ""

    def whole(self) -> ToolRequest:
        try:
            return ToolRequest(self.name, _ARGUMENTS.validate_json(self.arguments or "{}"))
        except ValidationError:
            return ToolRequest(self.name, {}, self.arguments)


class ChatBrain(Brain):
    def __init__(self, brief: Brief, options: LocalOptions, key: str | None) -> None:
        self._brief = brief
        self._temperature = openai.omit if options.temperature is None else options.temperature
        # Given no key, the SDK would send OPENAI_API_KEY to this other server. A retry would
        # be measured as the agent's latency.
        self._client = openai.AsyncOpenAI(
            base_url=options.base_url, api_key=key or "none", timeout=_TIMEOUT_S, max_retries=0
        )
        # The SDK imports this on first use, which must not be during a call.
        self._completions = self._client.chat.completions
        self._tools: list[ChatCompletionFunctionToolParam] = [
            {
                "type": "function",
                "function": {
                    "name": tool.name,
                    "description": tool.description,
                    "parameters": dict(tool.parameters),
                },
            }
            for tool in brief.tools
        ]

    async def respond(self, history: History) -> AsyncGenerator[Thought]:
        prompt: Any = {"role": "system", "content": self._brief.system_prompt}
        try:
            stream = await self._completions.create(
                model=self._brief.model,
                messages=[prompt, *messages_of(history)],
                tools=self._tools or openai.omit,
                temperature=self._temperature,
                stream=True,
                stream_options={"include_usage": True},
            )
            calls: defaultdict[int, _PartialCall] = defaultdict(_PartialCall)
            unfinished, ending, usage, received = "", None, None, 0
            async with stream:
                async for chunk in stream:
                    usage = chunk.usage or usage
                    for choice in chunk.choices or []:
                        ending = choice.finish_reason or ending
                        text = choice.delta.content or ""
                        received += len(text)
                        for part in choice.delta.tool_calls or []:
                            if function := part.function:
                                calls[part.index].name += function.name or ""
                                calls[part.index].arguments += function.arguments or ""
                                received += len(function.arguments or "")
                        if received > MAX_TRANSCRIPT_CHARS_PER_TURN:
                            raise CallError("flooded", "The text model's reply does not end.")
                        *sentences, unfinished = split_sentences(unfinished + text)
                        for sentence in sentences:
                            yield sentence
        except (openai.OpenAIError, httpx2.HTTPError, json.JSONDecodeError) as error:
            message = f"The text model {self._brief.model} failed: {str(error)[:500]}"
            raise CallError(_kind_of(error), message) from None
        if ending is None:
            raise CallError("protocol_error", "The text model's stream ended before its reply did.")
        if unfinished:
            yield unfinished
        if ending in ("length", "content_filter"):
            yield Notice(message=f"The text model stopped early: {ending}.")
        if usage:
            yield text_tokens(usage)
        for call in calls.values():
            yield call.whole()

    async def close(self) -> None:
        await self._client.close()


def _kind_of(error: Exception) -> FaultKind:
    match error:
        case openai.AuthenticationError() | openai.PermissionDeniedError():
            return "key_refused"
        case openai.APIConnectionError():
            return "unreachable"
        case httpx2.HTTPError():
            return "line_dropped"
        case json.JSONDecodeError():
            return "protocol_error"
    return "agent_error"
