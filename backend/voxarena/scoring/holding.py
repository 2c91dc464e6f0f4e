"""Whether the agent kept talking through a backchannel or a cough."""

from voxarena.audio.speech import join_spans
from voxarena.core.check import Hold
from voxarena.core.events import Span
from voxarena.scoring.exchanges import Response
from voxarena.scoring.latency import STOPPED_AFTER_MS, YIELD_WITHIN_MS, was_cut_short

# An agent may wait for the end of a long backchannel before it reacts.
_AFTER_ITS_END_MS = 1_000
# A shorter silence may be the one between two sentences.
_FELL_SILENT_MS = 1_000


def measure_hold(
    playing: list[Response], aside: Span, next_sound_ms: float, signals_end: bool
) -> Hold:
    """A stop after the caller's next sound is not put down to this aside."""
    at_ms = aside[0]
    if signals_end:
        # A reply to the aside itself is not the old speech going on.
        playing = [each for each in playing if each.started_ms <= at_ms]
    runs = join_spans((span for each in playing for span in each.speech), STOPPED_AFTER_MS)
    end_ms = next((end for start, end in runs if start <= at_ms < end), None)
    if end_ms is None:
        return Hold(why_not="The agent was not speaking when the caller came in.")
    heard = [each for each in playing if each.speech and each.played[-1][1] > at_ms]
    if cuts := [e for e in heard if was_cut_short(e) and e.played[-1][1] <= next_sound_ms]:
        return Hold(False, round(max(0.0, cuts[0].speech[-1][1] - at_ms), 1))
    if end_ms > max(at_ms + YIELD_WITHIN_MS, aside[1] + _AFTER_ITS_END_MS):
        return Hold(True)
    if end_ms > next_sound_ms:
        return Hold(why_not="The caller came in again too soon to tell.")
    stopped = Hold(False, round(end_ms - at_ms, 1))
    resumed = [start for each in heard for start, _ in each.speech if start > end_ms]
    if resumed and min(resumed) - end_ms < _FELL_SILENT_MS:
        return Hold(why_not="The reply paused briefly, as it may between sentences.")
    if signals_end and any(each.speech[-1][1] > end_ms > each.speech[0][0] for each in heard):
        return stopped
    if signals_end and all(each.status is not None for each in heard):
        return Hold(why_not="The reply ran out by itself within 2 s.")
    return stopped
