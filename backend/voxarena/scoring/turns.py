"""Measures and checks each scripted turn."""

import logging
from collections.abc import Iterator
from itertools import zip_longest

from voxarena.core.check import Check, HeardTurn, Stop
from voxarena.core.manifest import CheckResult, ToolCall, TurnResult
from voxarena.core.registry import CHECKS
from voxarena.core.script import Turn
from voxarena.core.spec import RunSpec
from voxarena.scoring.billing import cost_of, tokens_of
from voxarena.scoring.checks.response import WORDING_RULES
from voxarena.scoring.exchanges import Conversation, Exchange, Response
from voxarena.scoring.latency import measure_latencies, measure_stop
from voxarena.scoring.words import Transcriber

logger = logging.getLogger(__name__)


def not_measured(turn: Turn) -> TurnResult:
    return TurnResult(
        utterance_id=turn.id, category=turn.category, text_input=turn.text, status="not_measured"
    )


def score_turns(
    spec: RunSpec, conversation: Conversation, transcriber: Transcriber, recorded_ms: float
) -> Iterator[TurnResult]:
    checks = {name: CHECKS.load(name)(spec) for name in CHECKS.names()}
    turns = spec.script.turns
    playing: list[Response] = conversation.greeting.responses
    for turn, following in zip_longest(turns, turns[1:]):
        exchange = conversation.turns.get(turn.id)
        if exchange is None or exchange.ended is None:
            yield not_measured(turn)
            continue
        since_ms = exchange.caller_start_ms
        playing = [each for each in playing if each.played and each.played[-1][1] > since_ms]
        playing += exchange.responses
        stop: Stop | None = None
        if following and following.behavior.type == "barge_in":
            barge_in = conversation.turns.get(following.id)
            signals_end = spec.capabilities.signals_response_end
            stop = measure_stop(playing, barge_in, recorded_ms, signals_end)
        speech = exchange.speech
        heard = HeardTurn(
            turn=turn,
            ending=exchange.ended.ending,
            caller_end_ms=exchange.caller_end_ms,
            reply_ms=speech[0][0] if speech else None,
            answer_missing=_is_answer_missing(exchange),
            words=transcriber.words_of(exchange, turn),
            tool_calls=_tool_calls(exchange),
            latencies=measure_latencies(exchange, spec.capabilities),
            stop=stop,
            greeting_calls=tuple(_tool_calls(conversation.greeting) if turn is turns[0] else ()),
        )
        rows = [row for name, check in checks.items() for row in _run(name, check, heard)]
        yield _result(heard, exchange, rows, end_ms=exchange.ended.t_ms)


def _is_answer_missing(exchange: Exchange) -> bool:
    cut_off = exchange.ended is not None and exchange.ended.ending == "barged_in"
    spoken = any(each.speech for each in exchange.answers)
    return bool(exchange.tools) and not spoken and not cut_off


def _tool_calls(exchange: Exchange) -> list[ToolCall]:
    return [
        ToolCall(
            name=use.call.name,
            args=use.call.args,
            result=use.result,
            malformed_args=use.call.malformed_args,
            called_ms=use.call.t_ms,
            returned_ms=use.returned_ms,
        )
        for use in exchange.tools
    ]


def _run(name: str, check: Check, heard: HeardTurn) -> list[CheckResult]:
    try:
        return list(check.check(heard))
    except Exception as error:  # A check may be anyone's code, and its failure is not a bad score.
        logger.debug("The check %s broke", name, exc_info=True)
        reason = f"The check broke: {type(error).__name__}: {error}"
        return [CheckResult(name=name, status="error", reason=reason, at_ms=heard.moment_ms)]


def _result(
    heard: HeardTurn, exchange: Exchange, rows: list[CheckResult], end_ms: float
) -> TurnResult:
    answered, words, latencies = heard.reply_ms is not None, heard.words, heard.latencies
    invented = next((row.actual for row in rows if row.name == "hallucinations"), None)
    return TurnResult(
        utterance_id=heard.turn.id,
        category=heard.turn.category,
        text_input=heard.turn.text,
        status="answered" if answered else "unanswered",
        start_ms=exchange.caller_start_ms,
        end_ms=max([end_ms, *(end for _, end in exchange.speech)]),
        caller_end_ms=heard.caller_end_ms,
        reply_start_ms=heard.reply_ms,
        barge_in_ms=heard.stop.at_ms if heard.stop else None,
        transcript_input=" ".join(each.strip() for each in exchange.understood) or None,
        transcript_output=words.agent if answered else None,
        transcript_source=("recognised" if words.recognised else "agent") if words.agent else None,
        time_to_first_audio_ms=latencies.first_audio_ms,
        time_to_answer_ms=latencies.answer_ms,
        silence_padding_ms=latencies.padding_ms,
        interruption_stop_latency_ms=heard.stop.latency_ms if heard.stop else None,
        dead_air_ms=latencies.dead_air_ms,
        cut_in=latencies.cut_in,
        tool_calls=heard.tool_calls,
        tool_call_correct=_all_pass([row for row in rows if row.name == "tool_calls"]),
        response_match=_all_pass([row for row in rows if row.name in WORDING_RULES]),
        hallucination_count=len(invented) if isinstance(invented, list) else None,
        evaluation_passed=answered and all(row.status in ("pass", "skipped") for row in rows),
        checks=rows,
        tokens=tokens_of(exchange),
        cost_usd=cost_of([exchange]),
    )


def _all_pass(rows: list[CheckResult]) -> bool | None:
    statuses = {row.status for row in rows}
    if "fail" in statuses:
        return False
    return True if statuses == {"pass"} else None
