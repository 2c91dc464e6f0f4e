"""The baseline gate's false alarms and power, and the intervals' coverage, in a seeded simulation.

python benchmarks/baseline_power.py [TRIALS]
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from targets import Targets

from voxarena.core.manifest import Metrics
from voxarena.scoring.statistics.pooling import describe

sys.path.append(str(Path(__file__).parents[1]))
from tests.support.samples import Simulated, alarm_rate

NOISY = Simulated()
SHARED = replace(NOISY, call_noise_ms=150)
STEADY = Simulated(calls=3, turns=3, turn_noise_ms=20, failure=0)
UNCHANGED = {
    "150 ms a turn": NOISY,
    "and 150 ms a call": SHARED,
    "the same, skewed, a tenth unanswered": replace(SHARED, skewed=True, unanswered=0.1),
    "the same, a fifth of calls fail throughout": replace(SHARED, bad_calls=0.2),
    "the same, 3 calls": replace(SHARED, calls=3),
    "the same, 2 calls": replace(SHARED, calls=2),
    "one coin-toss turn, 3 calls": replace(NOISY, calls=3, failure=0.5, flaky_turns=1),
    "steady, 3 calls of 3 turns": STEADY,
}


def coverage(agent: Simulated, trials: int) -> dict[str, float]:
    """How often each interval holds the figure of 4,000 calls."""
    rng = np.random.default_rng(2)
    shown = Metrics(total_turns=0, pass_rate=1, timings_trustworthy=True)
    truth = describe(replace(agent, calls=4000).draw(rng).calls, shown).intervals
    held = dict.fromkeys(truth, 0)
    for _ in range(trials):
        for name, found in describe(agent.draw(rng).calls, shown).intervals.items():
            low = -np.inf if found.low is None else found.low
            high = np.inf if found.high is None else found.high
            held[name] += low <= truth[name].estimate <= high
    return {name: count / trials for name, count in held.items()}


def main(trials: int) -> None:
    targets = Targets()
    for name, agent in UNCHANGED.items():
        targets.at_most(f"false alarms, {name}", 100 * alarm_rate(agent, agent, trials), 5, "%")
    for name, agent in {"150 ms a turn": NOISY, "steady, 3 calls of 3 turns": STEADY}.items():
        # With no failures, an alarm can only be the slowdown's.
        agent = replace(agent, failure=0)
        caught = alarm_rate(agent, replace(agent, slowdown_ms=200), trials)
        targets.at_most(f"200 ms slowdowns missed, {name}", 100 * (1 - caught), 10, "%")
    for calls in (5, 20):
        agent = replace(SHARED, calls=calls, failure=0)
        caught = alarm_rate(agent, replace(agent, slowdown_ms=200), trials)
        print(f"     200 ms slowdowns caught, 150 ms a call too, {calls} calls: {caught:.1%}")
    coin = replace(NOISY, calls=2, failure=0.5, flaky_turns=1)
    print(f"     false alarms, one coin-toss turn, 2 calls: {alarm_rate(coin, coin, trials):.1%}")
    for name, share in coverage(replace(SHARED, bad_calls=0.2), trials).items():
        print(f"     coverage of the 95% interval, {name}: {share:.1%}")
    targets.exit()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
