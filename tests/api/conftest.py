import pytest

from tests.support.panel import KEYS
from tests.support.reference import Plan, PlannedCall, Reply, running_reference

MONDAY = PlannedCall(name="get_hours", args={"day": "monday"})
QUICK = {"delay_ms": 400, "duration_ms": 400}
PLANS = {
    "*": Plan(turns=[Reply(tools=[MONDAY], transcript="We are closed on Monday.", **QUICK)]),
    "plain": Plan(turns=[Reply(**QUICK)]),
    "refusing": Plan(fault="refuse_key"),
    "one-answer": Plan(turns=[Reply(**QUICK), Reply(silent=True)]),
}


@pytest.fixture(scope="session")
def reference_agent():
    with running_reference(PLANS) as running:
        yield running


@pytest.fixture
def vendors(reference_agent, monkeypatch, tmp_path):
    """The reference agent stands in for OpenAI and Gemini, in a new workdir."""
    monkeypatch.chdir(tmp_path)
    for key, value in (reference_agent.env | KEYS).items():
        monkeypatch.setenv(key, value)
