"""What passes between an adapter and the rest of the pipeline.

All are system frames, which Pipecat neither reorders among themselves nor discards.
"""

from dataclasses import dataclass

from pipecat.frames.frames import SystemFrame
from pydantic import JsonValue

from voxarena.core.events import Event, ToolCalled


@dataclass
class AgentAudioFrame(SystemFrame):
    response_id: str
    pcm: bytes


@dataclass
class AgentInterruptedFrame(SystemFrame):
    pass


@dataclass
class CallerTurnFrame(SystemFrame):
    lasts_ms: float


@dataclass
class EventFrame(SystemFrame):
    event: Event


@dataclass
class PlaybackCutFrame(SystemFrame):
    response_id: str
    played_ms: float


@dataclass
class ToolResultFrame(SystemFrame):
    call: ToolCalled
    result: JsonValue
