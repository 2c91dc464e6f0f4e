"""What a run gives back. Unlike the command's exit code, it forgives no failed turn unasked."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from voxarena.api.verdicts import Verdict, verdict_on_gate, verdicts_on_call
from voxarena.core.errors import ExitCode, UsageError
from voxarena.core.manifest import Manifest, Metrics, ToolCall, TurnResult
from voxarena.core.result import BatchVerdict, RunResult
from voxarena.core.text import one_line


@dataclass(frozen=True, repr=False)
class Call:
    """One agent, with one caller, once. It is true only if it passed."""

    agent: str
    caller: str
    manifest: Manifest
    folder: Path

    @property
    def verdicts(self) -> list[Verdict]:
        return list(verdicts_on_call(self.manifest))

    @property
    def failures(self) -> list[Verdict]:
        return [each for each in self.verdicts if each.status in ("fail", "not_measured")]

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def metrics(self) -> Metrics:
        return self.manifest.metrics

    @property
    def turns(self) -> list[TurnResult]:
        return self.manifest.turns

    @property
    def tool_calls(self) -> list[ToolCall]:
        later = [call for turn in self.turns for call in turn.tool_calls]
        return [*self.manifest.opening_tool_calls, *later]

    @property
    def recording(self) -> Path | None:
        """A stereo WAV, with the caller on the left. None if the call never began."""
        return self.folder / self.manifest.audio_path if self.manifest.audio_path else None

    @property
    def transcript(self) -> str:
        greeting = self.manifest.greeting
        lines = [("Agent", greeting.transcript if greeting else None)]
        for turn in self.turns:
            if turn.start_ms is not None:
                lines += [("Caller", turn.text_input), ("Agent", turn.transcript_output)]
        return "\n".join(f"{speaker}: {one_line(words)}" for speaker, words in lines if words)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        heading = one_line(f"{self.agent}, {self.caller}: {_outcome(self.passed)} ({self.folder})")
        return "\n".join([heading, *(f"  {verdict}" for verdict in self.verdicts)])

    def __repr__(self) -> str:
        return _brief("Call", self.failures)


class Result:
    """All the calls of one `run`. It is true only if it passed."""

    def __init__(self, batch: BatchVerdict, warnings: list[str]) -> None:
        self._batch = batch
        self.calls = [
            Call(run.agent, run.script, verdict.manifest, Path(run.manifest_path).parent)
            for agent in batch.agents
            for verdict, run in zip(agent.calls, agent.result.runs, strict=True)
        ]
        """By agent, in the order given; then by repeat and by caller."""
        self.agents: list[RunResult] = [agent.result for agent in batch.agents]
        """Each agent's calls pooled, as `voxarena run --output` writes them."""
        self.warnings = [*warnings, *(text for agent in self.agents for text in agent.warnings)]

    @property
    def call(self) -> Call:
        """The only call."""
        if len(self.calls) > 1:
            raise UsageError(f"There are {len(self.calls)} calls. Take one from `calls`.")
        return self.calls[0]

    @property
    def verdicts(self) -> list[Verdict]:
        return [*(each for call in self.calls for each in call.verdicts), *self._of_batch()]

    @property
    def failures(self) -> list[Verdict]:
        """The verdicts that keep it from passing."""
        gates = {gate.name for agent in self.agents for gate in agent.thresholds}
        # That gate says how many turns may fail. Nothing excuses what was not measured.
        tolerant = "min_pass_rate" in gates
        of_calls = [each for call in self.calls for each in call.failures]
        return [
            *(each for each in of_calls if not (tolerant and each.status == "fail")),
            *(each for each in self._of_batch() if not each),
        ]

    @property
    def passed(self) -> bool:
        return self._batch.exit_code == ExitCode.PASSED and not self.failures

    def assert_passed(self) -> None:
        """Raise an `AssertionError` that gives every verdict, with its reason."""
        __tracebackhide__ = True
        if not self.passed:
            raise AssertionError(f"{self!r}\n{self}")

    def _of_batch(self) -> Iterator[Verdict]:
        for agent in self.agents:
            owner = f"{agent.agent}: " if len(self.agents) > 1 else ""
            for gate in map(verdict_on_gate, agent.thresholds):
                yield Verdict(gate.name, gate.status, f"{owner}{gate.reason}")
            if agent.calls.placed < agent.calls.planned:
                yield Verdict("batch", "not_measured", f"{owner}{agent.error_message}")

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        warnings = [one_line(f"warning: {text}") for text in self.warnings]
        total = f"{sum(map(bool, self.calls))} of {len(self.calls)} calls passed."
        return "\n".join(map(str, [*self.calls, *self._of_batch(), *warnings, total]))

    def __repr__(self) -> str:
        return _brief("Result", self.failures)


def _outcome(passed: bool) -> str:
    return "passed" if passed else "did not pass"


def _brief(noun: str, failures: list[Verdict]) -> str:
    """What pytest shows beside a bare `assert`."""
    more = f" (and {len(failures) - 1} more)" if len(failures) > 1 else ""
    return f"<{noun}: {failures[0]}{more}>" if failures else f"<{noun}: passed>"
