"""Answers the caller: thinks, calls tools and speaks, and times each stage as it goes."""

import asyncio
from contextlib import aclosing
from itertools import count
from typing import Literal

from pydantic import JsonValue

from voxarena.core import events
from voxarena.providers.base_adapter import Adapter
from voxarena.providers.cascade.base_brain import AgentSaid, CallerSaid, History, ToolRequest
from voxarena.providers.cascade.fillers import Fillers
from voxarena.providers.cascade.hearing import Utterance
from voxarena.providers.cascade.lineup import Lineup
from voxarena.providers.cascade.mouth import Mouth
from voxarena.providers.cascade.stopwatch import Stopwatch
from voxarena.providers.cascade.tunings import Tunings


class Replier:
    def __init__(self, line: Adapter, lineup: Lineup, tunings: Tunings) -> None:
        self._line, self._lineup, self._tunings = line, lineup, tunings
        self._mouth = Mouth(line, lineup.voice)
        self._fillers = Fillers(lineup, line.report)
        self._history: History = []
        self._ids = count(1)
        self._awaited: dict[str, asyncio.Future[JsonValue]] = {}
        self._filling: asyncio.Task[None] | None = None
        self._watch: Stopwatch | None = None
        self._has_spoken = self._busy = False
        self.unanswered: list[Utterance] = []

    @property
    def has_floor(self) -> bool:
        """From a reply's first word to its last. A filler takes no floor."""
        return self._has_spoken and (self._busy or self._mouth.left_s > 0)

    async def rehearse(self) -> None:
        if self._tunings.fillers != "off":
            await self._fillers.rehearse(self._tunings.filler_phrases)

    async def give_way(self) -> None:
        self._has_spoken = False
        await self._mouth.stop()

    def take_result(self, call_id: str, result: JsonValue) -> None:
        if (awaited := self._awaited.get(call_id)) and not awaited.done():
            awaited.set_result(result)

    async def greet(self) -> None:
        if first_message := self._line.brief.first_message:
            await self._respond(first_message)

    async def answer(self) -> None:
        last = self.unanswered[-1]
        self._watch = watch = Stopwatch(last.last_word_s)
        watch.charge("end_of_turn", last.ended_s)
        while self.unanswered:
            transcript = await self.unanswered[0].transcript()
            del self.unanswered[0]
            if transcript.text:
                self._history.append(CallerSaid(transcript.text))
                await self._line.report(transcript)
        if not self._history or not isinstance(request := self._history[-1], CallerSaid):
            return
        watch.charge("recognition")
        async with asyncio.TaskGroup() as group:
            if self._tunings.fillers != "off":
                due_s = last.ended_s + self._tunings.filler_after_ms / 1000
                self._filling = group.create_task(self._fill(due_s, request.text))
            try:
                while (said := await self._respond()).calls:
                    for call in said.calls:
                        said.results[call.call_id] = await self._awaited[call.call_id]
                        del self._awaited[call.call_id]
                    watch.charge("tools")
            except asyncio.CancelledError:
                await self._give_up_on_tools()
                raise
            finally:
                self._busy = False
                self._drop_filler()

    async def _respond(self, fixed_text: str | None = None) -> AgentSaid:
        response_id, said = f"response-{next(self._ids)}", AgentSaid()
        status: Literal["completed", "cancelled"] = "cancelled"
        await self._line.report(events.ResponseStarted(response_id=response_id))
        self._busy = True
        try:
            if fixed_text:
                await self._say(response_id, said, fixed_text)
            else:
                await self._think_aloud(response_id, said)
            status = "completed"
        finally:
            self._busy = bool(said.calls)
            if said.text or said.calls:
                self._history.append(said)
            await self._line.report(events.ResponseEnded(response_id=response_id, status=status))
        return said

    async def _think_aloud(self, response_id: str, said: AgentSaid) -> None:
        async with aclosing(self._lineup.brain.respond(list(self._history))) as thoughts:
            async for thought in thoughts:
                self._charge("thinking")
                match thought:
                    case str() if thought.strip():
                        self._drop_filler()
                        await self._say(response_id, said, thought)
                    case ToolRequest():
                        await self._call_tool(response_id, said, thought)
                    case events.Tokens() if self._lineup.tokens_are_whole_bill:
                        model = self._line.brief.model
                        usage = events.Usage(response_id=response_id, model=model, tokens=thought)
                        await self._line.report(usage)
                    case events.Notice():
                        await self._line.report(thought)
        self._charge("thinking")

    async def _say(self, response_id: str, said: AgentSaid, text: str) -> None:
        opening = not said.text
        async with aclosing(self._mouth.say(response_id, said, text)) as pieces:
            async for wait_s in pieces:
                self._has_spoken = True
                self._charge("synthesis")
                if opening and self._watch:
                    stages = self._watch.read(wait_s)
                    timed = events.StagesTimed(response_id=response_id, stages=stages)
                    await self._line.report(timed)
                opening = False
        self._charge("synthesis")

    async def _fill(self, due_s: float, request: str) -> None:
        text, sound = await self._fillers.at(due_s, request)
        # Once begun it is not dropped, or its response would never end.
        self._filling = None
        response_id = f"filler-{next(self._ids)}"
        await self._line.report(events.ResponseStarted(response_id=response_id, is_filler=True))
        await self._mouth.begin(response_id, AgentSaid(), text, sound)
        await self._line.report(events.ResponseEnded(response_id=response_id))

    def _drop_filler(self) -> None:
        if self._filling:
            self._filling.cancel()

    def _charge(self, stage: str) -> None:
        if self._watch:
            self._watch.charge(stage)

    async def _call_tool(self, response_id: str, said: AgentSaid, request: ToolRequest) -> None:
        call = events.ToolCalled(
            response_id=response_id,
            call_id=f"call-{next(self._ids)}",
            name=request.name,
            args=request.args,
            malformed_args=request.malformed_args,
        )
        said.calls.append(call)
        self._awaited[call.call_id] = asyncio.get_running_loop().create_future()
        await self._line.report(call)

    async def _give_up_on_tools(self) -> None:
        awaited, self._awaited = self._awaited, {}
        for call_id, result in awaited.items():
            if result.done() and not result.cancelled():
                said = next(each for each in reversed(self._history) if isinstance(each, AgentSaid))
                said.results[call_id] = result.result()
            else:
                await self._line.report(events.ToolCancelled(call_id=call_id))
