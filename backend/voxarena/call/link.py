"""What lies between the caller and the adapter: nothing, unless a transport is asked for."""

from pipecat.processors.frame_processor import FrameProcessor

from voxarena.call.line import Line
from voxarena.call.loudspeaker import Cut
from voxarena.core.spec import Transport


class Link:
    """Direct injection."""

    def __init__(self, line: Line) -> None:
        self._line = line

    def around(self, adapter: FrameProcessor) -> list[FrameProcessor]:
        return [adapter]

    async def connect(self) -> None:
        pass

    async def carry(self) -> None:
        """Runs beside the call, until it is cancelled."""

    async def close(self) -> None:
        pass

    def drop_unplayed(self) -> list[Cut]:
        """Empty the link at the end of the call. Gives what it still held."""
        return []


def link_for(transport: Transport) -> type[Link]:
    """Imports what the transport needs, so call it once before any call is timed."""
    if transport == "direct-injection":
        return Link
    from voxarena.call.webrtc_link import WebRtcLink

    return WebRtcLink
