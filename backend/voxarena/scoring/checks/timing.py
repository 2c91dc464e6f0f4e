from collections.abc import Iterator

from voxarena.core.check import Check, HeardTurn
from voxarena.core.manifest import CheckResult
from voxarena.scoring.latency import YIELD_WITHIN_MS


class Answered(Check):
    def check(self, heard: HeardTurn) -> Iterator[CheckResult]:
        reason = self._shortfall(heard)
        # Where no reply is due, only one that went wrong is worth a row.
        began = heard.reply_ms is not None or (heard.answer_missing and not heard.left)
        if not heard.needs_reply and not (began and reason):
            return
        yield CheckResult(
            name="answered",
            status="fail" if reason else "pass",
            reason=reason,
            at_ms=heard.caller_end_ms,
        )

    def _shortfall(self, heard: HeardTurn) -> str | None:
        waits = self.spec.waits
        if heard.reply_ms is None:
            return "The agent left without a word." if heard.left else "No reply could be heard."
        if heard.answer_missing:
            return "The agent called a tool, and never gave the answer."
        if heard.ending == "stalled":
            return f"The reply broke off, and did not go on in {waits.reply_s:g} s (reply_s)."
        if heard.ending == "too_long":
            return f"The reply was still going on after {waits.turn_s:g} s (turn_s)."
        return None


class MaxTtfa(Check):
    def check(self, heard: HeardTurn) -> Iterator[CheckResult]:
        if heard.turn.expect is None or (limit_ms := heard.turn.expect.max_ttfa_ms) is None:
            return
        ttfa_ms = heard.latencies.first_audio_ms
        row = CheckResult(
            name="max_ttfa_ms",
            status="pass",
            expected=limit_ms,
            actual=ttfa_ms,
            at_ms=heard.caller_end_ms,
        )
        if heard.latencies.cut_in:
            yield row.but("skipped", "The agent began before the caller had finished.")
        elif ttfa_ms is None:
            yield row.but("fail", "No reply could be heard.")
        elif ttfa_ms > limit_ms:
            yield row.but("fail", f"The reply began after {ttfa_ms:,.0f} ms.")
        else:
            yield row


class Yielded(Check):
    def check(self, heard: HeardTurn) -> Iterator[CheckResult]:
        asked = heard.turn.expect.interrupted if heard.turn.expect else None
        stop = heard.stop
        if asked is False or (stop is None and not asked):
            return
        row = CheckResult(
            name="yielded",
            status="pass",
            expected=YIELD_WITHIN_MS,
            actual=stop.latency_ms if stop else None,
            at_ms=stop.at_ms if stop else None,
        )
        if stop is None:
            yield row.but("skipped", "No barge-in follows this turn.")
        elif stop.latency_ms is None:
            yield row.but("skipped", stop.why_not)
        elif stop.latency_ms > YIELD_WITHIN_MS:
            yield row.but("fail", f"The agent talked on for {stop.latency_ms:,.0f} ms.")
        else:
            yield row
