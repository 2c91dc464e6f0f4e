import pytest
from scipy import stats

from tests.support.manifests import make_manifest
from tests.support.samples import call, sample, turn
from voxarena.core.manifest import Metrics
from voxarena.scoring.statistics.pooling import describe, pool_metrics

SHOWN = Metrics(total_turns=0, pass_rate=1, timings_trustworthy=True)


def described(rows):
    calls = (call(turn(n, passed=mark == "+") for n, mark in enumerate(row)) for row in rows)
    return describe(sample(calls).calls, SHOWN)


def test_pass_k_and_flaky_turns():
    pooled = described(["++-", "+--", "++-", "++-"])
    assert [each.flaky for each in pooled.turns] == [False, True, False]
    assert pooled.turns[1].worst_run_id == "r1"
    estimates = [each.estimate for each in pooled.pass_k]
    assert estimates == pytest.approx([1.75 / 3, 1.5 / 3, 1.25 / 3, 1 / 3])
    assert all(each.low <= each.estimate <= each.high for each in pooled.pass_k)


def test_turns_that_fail_together_count_as_one():
    together = described(["-" * 10, *["+" * 10] * 4]).intervals["pass_rate"]
    scattered = described(["--++++++++", "++--++++++", *["+++++++--+"] * 3]).intervals["pass_rate"]
    assert together.estimate == scattered.estimate == 0.8
    assert (together.low, together.high) == pytest.approx(
        stats.binomtest(4, 5).proportion_ci(), abs=1e-4
    )
    assert scattered.low > 0.55


def test_a_few_calls_cannot_bound_p95_from_above():
    calls = [call(turn(n, 500 + 10 * n + k) for n in range(10)) for k in range(5)]
    intervals = describe(calls, SHOWN).intervals
    p50, p95 = intervals["p50_ttfa_ms"], intervals["p95_ttfa_ms"]
    assert p50.low < p50.estimate == 547 < p50.high
    assert p95.low < p95.estimate and p95.high is None


def test_metrics_pool_turns_and_leave_out_untrustworthy_timings():
    good = [make_manifest(ttfas=waits, cost_usd=0.25) for waits in ([400], [500, 600, 700])]
    late = make_manifest(ttfas=[9000], timings_trustworthy=False, cost_usd=0.5)
    pooled = pool_metrics([*good, late])
    assert (pooled.total_turns, pooled.average_ttfa_ms, pooled.cost_usd) == (5, 550, 1)
    assert pooled.timings_trustworthy
    assert not pool_metrics([good[0], late]).timings_trustworthy
    assert pool_metrics([*good, make_manifest()]).cost_usd is None
