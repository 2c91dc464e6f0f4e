"""Calls with chosen or simulated figures, for tests and benchmarks of the statistics."""

from dataclasses import dataclass

import numpy as np

from voxarena.core.sample import CallSample, Sample, TurnSample
from voxarena.scoring.statistics.comparison import compare


def turn(number, ttfa=500.0, passed=True, tool=None, **changes):
    figures = {
        "id": f"t{number}",
        "fingerprint": "same",
        "passed": passed and ttfa is not None,
        "answered": ttfa is not None,
        "ttfa_ms": ttfa,
        "tool_correct": tool,
        "tool_called": tool is not None,
        "timed": False,
    }
    return TurnSample(**figures | changes)


def call(turns, script="lunch", status="completed", trusted=True):
    return CallSample(run_id="", script=script, status=status, trusted=trusted, turns=list(turns))


def sample(calls):
    named = [each.model_copy(update={"run_id": f"r{n}"}) for n, each in enumerate(calls)]
    return Sample(agent="agent", provider="local", calls=named)


@dataclass(frozen=True)
class Simulated:
    """An agent whose turns each have a TTFA of their own. Every other turn calls a tool."""

    calls: int = 5
    turns: int = 10
    turn_noise_ms: float = 150
    call_noise_ms: float = 0
    slowdown_ms: float = 0
    skewed: bool = False
    failure: float = 0.1
    """Each turn's chance of wrong words, and, apart from that, of a wrong tool call."""
    flaky_turns: int | None = None
    """Only the first so many can fail."""
    bad_calls: float = 0
    """The chance that a call fails throughout."""
    unanswered: float = 0

    def draw(self, rng):
        return sample([self._call(rng) for _ in range(self.calls)])

    def _call(self, rng):
        count = self.turns
        noise = rng.exponential(size=count) - 1 if self.skewed else rng.normal(size=count)
        waits = np.linspace(800, 1400, count) + self.slowdown_ms + self.turn_noise_ms * noise
        waits += rng.normal(0, self.call_noise_ms)
        chances = np.where(np.arange(count) < (self.flaky_turns or count), self.failure, 0)
        words, tools = rng.random((2, count)) >= (rng.random() < self.bad_calls or chances)
        answered = rng.random(count) >= self.unanswered
        return call(
            turn(
                n,
                ttfa=float(waits[n]) if answered[n] else None,
                passed=bool(words[n] and (tools[n] or n % 2)),
                tool=None if n % 2 else bool(tools[n] and answered[n]),
            )
            for n in range(count)
        )


def alarm_rate(before, after, trials, seed=1):
    """How often the baseline gate finds a regression, in any metric."""
    rng = np.random.default_rng(seed)
    found = (compare(before.draw(rng), after.draw(rng)).differences for _ in range(trials))
    return sum(any(each.regression for each in differences) for differences in found) / trials
