"""A Pipecat LLM service, streamed a sentence at a time."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from pipecat.adapters.llm.schemas.function_schema import FunctionSchema
from pipecat.adapters.llm.schemas.tools_schema import ToolsSchema
from pipecat.frames.frames import (
    FunctionCallsStartedFrame,
    LLMContextFrame,
    LLMTextFrame,
    MetricsFrame,
)
from pipecat.metrics.metrics import LLMTokenUsage, LLMUsageMetricsData
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.services.llm_service import FunctionCallParams

from voxarena.core.agent import ToolDeclaration
from voxarena.core.events import Tokens
from voxarena.core.limits import MAX_TRANSCRIPT_CHARS_PER_TURN
from voxarena.providers.cascade.base_brain import Brain, History, Thought, ToolRequest
from voxarena.providers.cascade.messages import messages_of
from voxarena.providers.cascade.sentences import split_sentences
from voxarena.providers.cascade.services.host import Host
from voxarena.providers.cascade.services.recipe import Recipe


class ServiceBrain(Brain):
    def __init__(self, recipe: Recipe, tools: list[ToolDeclaration]) -> None:
        self._host = Host(recipe)
        self._tools = [_schema_of(tool) for tool in tools]

    async def open(self) -> None:
        await self._host.open()
        self._host.service.register_function(None, _leave_to_the_call)

    async def close(self) -> None:
        await self._host.close()

    async def respond(self, history: History) -> AsyncGenerator[Thought]:
        context = LLMContext(list(messages_of(history)))
        if self._tools:
            context.set_tools(ToolsSchema(self._tools))
        unfinished, received = "", 0
        requests: list[ToolRequest] = []
        async with aclosing(self._host.ask(LLMContextFrame(context))) as frames:
            async for frame in frames:
                match frame:
                    case LLMTextFrame():
                        if (received := received + len(frame.text)) > MAX_TRANSCRIPT_CHARS_PER_TURN:
                            raise self._host.failure("flooded", "sends a reply without end.")
                        *sentences, unfinished = split_sentences(unfinished + frame.text)
                        for sentence in sentences:
                            yield sentence
                    case FunctionCallsStartedFrame():
                        calls = frame.function_calls
                        requests = [_request(each.function_name, each.arguments) for each in calls]
                    case MetricsFrame():
                        for data in frame.data:
                            if isinstance(data, LLMUsageMetricsData):
                                yield _tokens(data.value)
        if unfinished:
            yield unfinished
        for request in requests:
            yield request


async def _leave_to_the_call(params: FunctionCallParams) -> None:
    """The call runs the mocks, and the result reaches the model with the next request."""
    await params.result_callback(None)


def _schema_of(tool: ToolDeclaration) -> FunctionSchema:
    schema: dict[str, Any] = tool.parameters
    properties, required = schema.get("properties", {}), schema.get("required", [])
    return FunctionSchema(tool.name, tool.description, properties, required)


def _request(name: str, args: Any) -> ToolRequest:
    return ToolRequest(name, args) if isinstance(args, dict) else ToolRequest(name, {}, str(args))


def _tokens(usage: LLMTokenUsage) -> Tokens:
    # Only the total counts cached tokens in the same way for every vendor.
    cached, output = usage.cache_read_input_tokens or 0, usage.completion_tokens
    fresh = max(0, usage.total_tokens - output - cached)
    return Tokens(input_text=fresh, cached_text=cached, output_text=output)
