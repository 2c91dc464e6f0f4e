import asyncio
from contextlib import aclosing
from itertools import count
from typing import Literal

from pydantic import JsonValue

from voxarena.audio import silero
from voxarena.core import events
from voxarena.core.agent import Brief
from voxarena.core.provider import Capabilities, ProviderInfo
from voxarena.providers.base_adapter import Adapter
from voxarena.providers.local.base_brain import AgentSaid, CallerSaid, History, ToolRequest
from voxarena.providers.local.cascade import OUTPUT_RATE, Cascade
from voxarena.providers.local.downloads import missing_models
from voxarena.providers.local.mouth import Mouth
from voxarena.providers.local.options import EMBEDDING_MODEL, LocalOptions
from voxarena.providers.local.turns import Cue, TurnDetector
from voxarena.settings import Settings


class LocalAdapter(Adapter):
    info = ProviderInfo(
        label="Local",
        models=[EMBEDDING_MODEL],
        optional_key_settings=["LOCAL_LLM_API_KEY"],
        input_rate=silero.RATE,
        output_rate=OUTPUT_RATE,
        capabilities=Capabilities(usage=False, computes_locally=True),
    )
    options_model = LocalOptions

    def __init__(self, brief: Brief, settings: Settings, cascade: Cascade | None = None) -> None:
        super().__init__(brief, settings)
        options = LocalOptions.model_validate(brief.options)
        self._cascade = cascade or Cascade(brief, settings)
        self._turns = TurnDetector(
            self._cascade.speech_probability, options.interrupt_ms, options.end_of_turn_ms
        )
        self._mouth = Mouth(self, self._cascade.synthesize)
        self._history: History = []
        self._ids = count(1)
        self._cues: asyncio.Queue[Cue] = asyncio.Queue()
        self._recognition: asyncio.Task[str] | None = None
        self._unanswered: list[asyncio.Task[str]] = []
        self._awaited: dict[str, asyncio.Future[JsonValue]] = {}

    @classmethod
    def prepare(cls, brief: Brief, settings: Settings) -> None:
        Cascade(brief, settings).warm_up()

    @classmethod
    def missing_models(cls, options: dict[str, JsonValue]) -> list[str]:
        return [model.name for model in missing_models(LocalOptions.model_validate(options))]

    async def connect(self) -> None:
        self._brain = await self._cascade.open()

    async def listen(self) -> None:
        async with asyncio.TaskGroup() as group:
            reply = group.create_task(self._greet())
            while True:
                cue = await self._cues.get()
                reply.cancel()
                await asyncio.wait([reply])
                if cue is Cue.STARTED:
                    await self._mouth.stop()
                else:
                    reply = group.create_task(self._answer())

    async def send_audio(self, pcm: bytes) -> None:
        for cue in self._turns.hear(pcm):
            if cue is Cue.PAUSED:
                if self._recognition:
                    self._recognition.cancel()
                self._recognition = asyncio.create_task(self._cascade.transcribe(self._turns.sound))
                continue
            if cue is Cue.ENDED and self._recognition:
                self._unanswered.append(self._recognition)
                self._recognition = None
            self._cues.put_nowait(cue)

    async def send_tool_result(self, call: events.ToolCalled, result: JsonValue) -> None:
        if (awaited := self._awaited.get(call.call_id)) and not awaited.done():
            awaited.set_result(result)

    async def disconnect(self) -> None:
        for recognition in filter(None, [self._recognition, *self._unanswered]):
            recognition.cancel()
        await self._cascade.close()

    async def _greet(self) -> None:
        if self.brief.first_message:
            await self._respond(self.brief.first_message)

    async def _answer(self) -> None:
        loop = asyncio.get_running_loop()
        ended_s = loop.time()
        while self._unanswered:
            # Shielded: if the caller goes on, these words are still part of the request.
            text = await asyncio.shield(self._unanswered[0])
            del self._unanswered[0]
            if text:
                self._history.append(CallerSaid(text))
                age_ms = round((loop.time() - ended_s) * 1000, 1)
                await self.report(events.CallerTranscript(text=text, age_ms=age_ms))
        if not self._history or not isinstance(self._history[-1], CallerSaid):
            return
        try:
            while (said := await self._respond()).calls:
                for call in said.calls:
                    said.results[call.call_id] = await self._awaited[call.call_id]
                    del self._awaited[call.call_id]
        except asyncio.CancelledError:
            await self._give_up_on_tools()
            raise

    async def _respond(self, fixed_text: str | None = None) -> AgentSaid:
        response_id, said = f"response-{next(self._ids)}", AgentSaid()
        status: Literal["completed", "cancelled"] = "cancelled"
        await self.report(events.ResponseStarted(response_id=response_id))
        try:
            if fixed_text:
                await self._mouth.say(response_id, said, fixed_text)
            else:
                await self._think_aloud(response_id, said)
            status = "completed"
        finally:
            if said.text or said.calls:
                self._history.append(said)
            await self.report(events.ResponseEnded(response_id=response_id, status=status))
        return said

    async def _think_aloud(self, response_id: str, said: AgentSaid) -> None:
        async with aclosing(self._brain.respond(list(self._history))) as thoughts:
            async for thought in thoughts:
                match thought:
                    case str():
                        await self._mouth.say(response_id, said, thought)
                    case ToolRequest():
                        await self._call_tool(response_id, said, thought)
                    case events.Tokens():
                        model = self.brief.model
                        await self.report(
                            events.Usage(response_id=response_id, model=model, tokens=thought)
                        )
                    case events.Notice():
                        await self.report(thought)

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
        await self.report(call)

    async def _give_up_on_tools(self) -> None:
        awaited, self._awaited = self._awaited, {}
        for call_id, result in awaited.items():
            if result.done() and not result.cancelled():
                said = next(each for each in reversed(self._history) if isinstance(each, AgentSaid))
                said.results[call_id] = result.result()
            else:
                await self.report(events.ToolCancelled(call_id=call_id))
