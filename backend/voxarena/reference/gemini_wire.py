"""Gemini Live's server side. The SDK's types check each message, both ways."""

import json
from base64 import b64encode

from google.genai.types import LiveClientMessage, LiveServerMessage, RealtimeInputConfig

from voxarena.reference.base_wire import SocketWire, ViolationError
from voxarena.reference.plan import PlannedCall
from voxarena.reference.voice import RATE

# The SDK would build these on first use, in the middle of a timed call.
LiveClientMessage.model_rebuild()
LiveServerMessage.model_rebuild()

_LONGEST_CLOSE_REASON = 123
_USAGE = {
    "promptTokenCount": 160,
    "responseTokenCount": 50,
    "totalTokenCount": 210,
    "promptTokensDetails": [
        {"modality": "TEXT", "tokenCount": 120},
        {"modality": "AUDIO", "tokenCount": 40},
    ],
    "responseTokensDetails": [{"modality": "AUDIO", "tokenCount": 50}],
}


class GeminiWire(SocketWire):
    protocol = "gemini"
    input_rate = 16_000

    _generating = False
    _cancelled_calls: frozenset[str] = frozenset()

    async def read_setup(self) -> None:
        message = json.loads(await self.socket.recv())
        # The SDK sends this field, but its type for the setup lacks it.
        detection = message.get("setup", {}).pop("realtimeInputConfig", {})
        detection = RealtimeInputConfig.model_validate(detection)
        setup = LiveClientMessage.model_validate(message).setup
        if setup is None:
            raise ViolationError("the first message is not setup")
        self.account.model = (setup.model or "").removeprefix("models/")
        self.account.setup = setup.model_dump(mode="json", exclude_none=True)
        self.account.setup["realtime_input_config"] = detection.model_dump(mode="json")
        if (
            detection.automatic_activity_detection
            and detection.automatic_activity_detection.disabled
        ):
            raise ViolationError("a harness must leave turn detection to the agent")
        if setup.history_config:
            raise ViolationError("the server would wait for a history")

    def key(self) -> str:
        assert self.socket.request
        return self.socket.request.headers.get("x-goog-api-key", "")

    async def refuse_key(self) -> None:
        # The key is echoed, so that tests can show that it goes no further.
        await self.complain(f"API key not valid: {self.key()}")

    async def confirm_setup(self) -> None:
        await self._send(setupComplete={})

    async def take(self, raw: str | bytes, arrival_s: float) -> None:
        message = LiveClientMessage.model_validate_json(raw)
        live = message.realtime_input
        if live and live.audio:
            if live.audio.mime_type != f"audio/pcm;rate={self.input_rate}":
                raise ViolationError(f"the audio is {live.audio.mime_type}")
            self.hearing.hear(live.audio.data or b"", arrival_s)
            return
        self.account.received.append(message.model_dump(mode="json", exclude_none=True))
        if message.tool_response:
            for result in message.tool_response.function_responses or []:
                # A result may cross its cancellation on the wire.
                if result.id is None or result.id not in self.awaited_calls | self._cancelled_calls:
                    raise ViolationError(f"no result is awaited for {result.id}")
                self.awaited_calls.discard(result.id)
            if not self.awaited_calls:
                self.answer_wanted.set()
        elif live and live.text and not self.account.turns and not self.greeting_wanted.is_set():
            self.greeting_wanted.set()
        else:
            raise ViolationError("a harness must not end a turn, or hint at one")

    async def complain(self, reason: str) -> None:
        await self.socket.close(1007, ascii(reason)[1:-1][:_LONGEST_CLOSE_REASON])

    async def keep_alive(self) -> None:
        await self._send(sessionResumptionUpdate={"resumable": False})

    async def caller_started(self) -> None:
        """Gemini gives no sign of it."""

    async def interrupt(self) -> float:
        moment_s = await self._send(serverContent={"interrupted": True})
        if cancelled := sorted(self.awaited_calls):
            self._cancelled_calls |= self.awaited_calls
            self.awaited_calls.clear()
            await self._send(toolCallCancellation={"ids": cancelled})
        await self._complete_turn()
        return moment_s

    async def caller_stopped(self, heard: str | None) -> None:
        if heard:
            await self._send(serverContent={"inputTranscription": {"text": heard}})

    async def begin_response(self) -> None:
        self._generating = True

    async def send_audio(self, pcm: bytes) -> float:
        blob = {"mimeType": f"audio/pcm;rate={RATE}", "data": b64encode(pcm).decode()}
        return await self._send(serverContent={"modelTurn": {"parts": [{"inlineData": blob}]}})

    async def send_transcript(self, text: str) -> None:
        await self._send(serverContent={"outputTranscription": {"text": text}})

    async def call_tools(self, calls: list[tuple[str, PlannedCall]]) -> None:
        made = [{"id": call_id, "name": call.name, "args": call.args} for call_id, call in calls]
        await self._send(toolCall={"functionCalls": made})

    async def end_response(self) -> None:
        await self._send(serverContent={"generationComplete": True})
        await self._complete_turn()

    async def _complete_turn(self) -> None:
        usage = {"usageMetadata": _USAGE} if self._generating else {}
        self._generating = False
        await self._send(serverContent={"turnComplete": True}, **usage)

    async def _send(self, **fields: object) -> float:
        text = json.dumps(fields)
        LiveServerMessage.model_validate_json(text)
        return await self.transmit(text)
