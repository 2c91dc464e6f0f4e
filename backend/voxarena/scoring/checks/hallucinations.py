from collections.abc import Iterator

from voxarena.core.check import Check, HeardTurn
from voxarena.core.manifest import CheckResult
from voxarena.core.spec import RunSpec
from voxarena.scoring.claims import Support


class Hallucinations(Check):
    """Calls to undeclared tools, and values that nothing in the call supports."""

    def __init__(self, spec: RunSpec) -> None:
        super().__init__(spec)
        brief = spec.brief
        self._declared = {tool.name for tool in brief.tools}
        self._support = Support(f"{brief.system_prompt}\n{brief.first_message or ''}", brief.tools)
        self._blind_spot: str | None = None

    def check(self, heard: HeardTurn) -> Iterator[CheckResult]:
        self._support.add_caller(heard.words.caller or "")
        for call in (*heard.greeting_calls, *heard.tool_calls):
            if call.returned_ms is not None:
                self._support.add_tool_result(call.args, call.result)
        # Words that could not be recognised may be what supports a later claim.
        self._blind_spot = self._blind_spot or heard.words.problem
        if heard.reply_ms is None and not heard.tool_calls:
            return
        row = CheckResult(name="hallucinations", status="pass", at_ms=heard.moment_ms)
        seen = self.spec.capabilities
        if not (seen.prompt_visible and seen.tools_visible):
            yield row.but("skipped", "This agent's prompt or tool results cannot be seen.")
        elif self._blind_spot:
            yield row.but("error", self._blind_spot)
        else:
            called = dict.fromkeys(call.name for call in heard.tool_calls)
            undeclared = [name for name in called if name not in self._declared]
            claims = self._support.unsupported(heard.words.agent or "")
            reasons = [f"{name} is not a declared tool." for name in undeclared]
            reasons += [f"Nothing supports “{claim}”." for claim in claims]
            row = row.model_copy(update={"expected": [], "actual": [*undeclared, *claims]})
            yield row.but("fail", " ".join(reasons)) if reasons else row
