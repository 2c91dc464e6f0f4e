from playwright.sync_api import expect

from tests.support.listening import amend
from tests.support.seed import store_call
from voxarena.core.events import Stages


def test_the_run_page_shows_each_stages_share_as_the_agents_own(page, panel):
    run = store_call(panel.workdir, "run-a")
    stages = Stages(end_of_turn_ms=300, thinking_ms=100)
    metrics = run.metrics.model_copy(update={"average_reported_stages_ms": stages})
    amend(panel.workdir, run, metrics=metrics)
    page.goto("/runs/run-a")
    shares = page.get_by_role("region", name="Mean time to answer")
    expect(shares).to_contain_text("by the agent's own account")
    expect(shares).to_contain_text("End of turn300 ms75%")
    expect(page.get_by_role("region", name="Time to answer", exact=True)).to_have_count(0)
