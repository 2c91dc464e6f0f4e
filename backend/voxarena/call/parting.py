"""The end of a call that the agent ends itself, whoever the caller is."""

from voxarena.call.line import Line
from voxarena.core.events import TurnEnded
from voxarena.core.spec import RunSpec
from voxarena.providers.base_adapter import Adapter

# The recording runs on for this long, so that the last word's end is on it.
_TAIL_MS = 200


async def await_expected_end(line: Line, spec: RunSpec) -> None:
    """After the last turn, stay on the line if the script asks whether the agent ends the call."""
    spoken = line.floor.turn_id
    if any(t.id == spoken and t.expect and t.expect.asks_about_end for t in spec.script.turns):
        until_ms = line.microphone.position_ms + spec.waits.hang_up_s * 1000
        while line.microphone.position_ms < until_ms:
            await line.next_frame()


async def hear_out(line: Line, spec: RunSpec, adapter: Adapter) -> None:
    """Let the last words play, and close the turn that they answer."""
    floor, waits, left_ms = line.floor, spec.waits, line.microphone.position_ms
    unanswered = floor.open_turn_heard_by(line.clock.now_ms())
    while (now_ms := line.microphone.position_ms) - left_ms < waits.turn_s * 1000:
        quiet_ms = now_ms - max(left_ms, line.ear.last_speech_ms or 0)
        playing = line.loudspeaker.has_sound_left
        if adapter.has_left:
            patience_s = 0.0
        else:
            # A tool ended the call, and the agent may yet say goodbye.
            signalled = spec.capabilities.signals_response_end
            streaming = not signalled and line.loudspeaker.is_being_fed
            playing &= not (spec.capabilities.streams_without_pause or streaming)
            patience_s = waits.settle_s if signalled else waits.unsignalled_settle_s
            if floor.reply_pending:
                patience_s = waits.reply_s if floor.open_responses else waits.hang_up_s
        if not playing and quiet_ms >= max(_TAIL_MS, patience_s * 1000):
            break
        await line.next_frame()
    line.log_played(unfinished_too=True)
    if unanswered:
        line.log(TurnEnded(turn_id=unanswered, ending="agent_left"))
