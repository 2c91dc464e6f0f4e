from collections.abc import Iterator

from voxarena.core.check import Check, HeardTurn
from voxarena.core.manifest import CheckResult


class Held(Check):
    """The agent talks on through a backchannel or a cough."""

    def check(self, heard: HeardTurn) -> Iterator[CheckResult]:
        if (hold := heard.hold) is None:
            return
        row = CheckResult(name="held", status="pass", at_ms=heard.caller_start_ms)
        if hold.held is None:
            yield row.but("skipped", hold.why_not)
        elif hold.held:
            yield row
        else:
            kind = heard.turn.behavior.type
            yield row.but(
                "fail", f"The agent stopped {hold.stop_ms:,.0f} ms after the {kind} began."
            )


class Waited(Check):
    """The agent lets a caller who pauses finish the sentence."""

    def check(self, heard: HeardTurn) -> Iterator[CheckResult]:
        if heard.turn.behavior.type != "pause":
            return
        row = CheckResult(name="waited", status="pass", at_ms=heard.moment_ms)
        if heard.reply_ms is None:
            yield row.but("skipped", "No reply could be heard.")
        elif (early_ms := heard.caller_end_ms - heard.reply_ms) > 0:
            yield row.but(
                "fail", f"The agent cut in {early_ms:,.0f} ms before the caller finished."
            )
        else:
            yield row


class Speaks(Check):
    """The agent breaks the caller's silence, or does not, as expected."""

    def check(self, heard: HeardTurn) -> Iterator[CheckResult]:
        if heard.turn.expect is None or (wanted := heard.turn.expect.speaks) is None:
            return
        row = CheckResult(name="speaks", status="pass", at_ms=heard.moment_ms)
        if wanted == (heard.reply_ms is not None):
            yield row
        elif heard.reply_ms is None:
            quiet_ms = heard.turn.behavior.quiet_ms
            yield row.but("fail", f"The agent said nothing in {quiet_ms:,.0f} ms of silence.")
        else:
            after_ms = heard.reply_ms - heard.caller_end_ms
            yield row.but("fail", f"The agent spoke {after_ms:,.0f} ms into the silence.")
