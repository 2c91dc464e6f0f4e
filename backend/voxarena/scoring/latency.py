"""The timed figures of one turn. docs/measurement.md defines each."""

from itertools import pairwise

from voxarena.audio.speech import join_spans
from voxarena.core.check import Latencies, Stop
from voxarena.core.provider import Capabilities
from voxarena.scoring.exchanges import Exchange, Response

YIELD_WITHIN_MS = 2_000
STOPPED_AFTER_MS = 500

# Losing less than this is losing the tail of the last word: the reply had run out anyway.
_A_SYLLABLE_MS = 50


def measure_latencies(exchange: Exchange, capabilities: Capabilities) -> Latencies:
    speech = exchange.speech
    if not speech:
        return Latencies()
    if exchange.spoken and not exchange.spoken.speech:
        # The caller asked nothing, so there is no wait to time.
        return Latencies(dead_air_ms=_dead_air_ms(exchange))
    first = min((each for each in exchange.responses if each.speech), key=lambda r: r.speech[0])
    answer_ms = _answer_ms(exchange)

    def after_caller(ms: float | None) -> float | None:
        in_time = ms is not None and ms >= exchange.caller_end_ms
        return round(ms - exchange.caller_end_ms, 1) if ms is not None and in_time else None

    padding_ms = round(speech[0][0] - first.played[0][0], 1)
    streamed = capabilities.streams_without_pause or first.inferred == "mid_stream"
    return Latencies(
        first_audio_ms=after_caller(speech[0][0]),
        answer_ms=after_caller(answer_ms),
        padding_ms=None if streamed else padding_ms,
        dead_air_ms=_dead_air_ms(exchange),
        cut_in=speech[0][0] < exchange.caller_end_ms,
    )


def _answer_ms(exchange: Exchange) -> float | None:
    if not exchange.has_unmarked_tools:
        return min((each.speech[0][0] for each in exchange.answers if each.speech), default=None)
    result_ms = exchange.last_result_ms
    runs = join_spans(exchange.speech, STOPPED_AFTER_MS)
    start_ms = next((start for start, end in runs if end > result_ms), None)
    # In speech that runs through the result, nothing shows where the answer begins.
    return start_ms if start_ms is not None and start_ms >= result_ms else None


def _dead_air_ms(exchange: Exchange) -> float:
    """A gap in which the caller was thinking was the caller's to fill."""
    gaps = [
        later[0] - earlier[1]
        for earlier, later in pairwise(exchange.speech)
        if not any(start < later[0] and earlier[1] < end for start, end in exchange.thinking)
    ]
    return round(max(gaps, default=0.0), 1)


def measure_stop(
    playing: list[Response], barge_in: Exchange | None, recorded_ms: float, signals_end: bool
) -> Stop:
    """`playing` holds the earlier responses that may still be heard when the caller comes in."""
    if barge_in is None:
        return Stop(why_not="The call ended before the caller cut in.")
    at_ms = barge_in.caller_start_ms
    end_ms = _speaking_until(playing, at_ms)
    if end_ms is None:
        return Stop(at_ms, why_not="The agent was not speaking when the caller came in.")
    overlapping = [each for each in playing if each.speech and each.speech[-1][1] > at_ms]
    cut_short = any(map(was_cut_short, [each for each in playing if _lasts_past(each, at_ms)]))
    if cut_short and signals_end:
        # A pause that the reply resumed from, before it was cut, was not the stop.
        end_ms = max([end_ms, *(e.speech[-1][1] for e in overlapping if was_cut_short(e))])
    elif not cut_short:
        if end_ms - at_ms <= YIELD_WITHIN_MS and signals_end and _ran_out(overlapping, end_ms):
            if any(each.speech[-1][1] > end_ms for each in overlapping):
                return Stop(at_ms, why_not="The reply paused, and then went on.")
            return Stop(at_ms, why_not="The reply ran out by itself within 2 s.")
        # With no sign of a stop, a reply that runs straight on is the same speech going on.
        end_ms = _speaking_until(playing + barge_in.responses, at_ms) or end_ms
    latency_ms = end_ms - at_ms
    unconfirmed = barge_in.ended is None and recorded_ms < end_ms + STOPPED_AFTER_MS
    if unconfirmed and latency_ms <= YIELD_WITHIN_MS:
        return Stop(at_ms, why_not="The call ended before the agent was heard to stop.")
    return Stop(at_ms, round(latency_ms, 1))


def _speaking_until(responses: list[Response], at_ms: float) -> float | None:
    runs = join_spans((span for each in responses for span in each.speech), STOPPED_AFTER_MS)
    return next((end for start, end in runs if start <= at_ms < end), None)


def _lasts_past(response: Response, at_ms: float) -> bool:
    return response.played[-1][1] > at_ms if response.played else response.dropped_ms > 0


def was_cut_short(response: Response) -> bool:
    return response.status == "cancelled" or response.dropped_ms > _A_SYLLABLE_MS


def _ran_out(overlapping: list[Response], end_ms: float) -> bool:
    # A pause that the reply resumes from is no yield either.
    return all(each.status is not None or each.speech[-1][1] > end_ms for each in overlapping)
