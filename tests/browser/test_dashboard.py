import re

from playwright.sync_api import expect

from tests.support.manifests import make_manifest
from tests.support.panel import MARKUP
from tests.support.seed import store_history
from voxarena.core.workdir import Workdir
from voxarena.store.store import Store


def save(panel, run_id, **described):
    Store(Workdir(panel.workdir)).runs.save(make_manifest(run_id, **described))


def standings(page):
    return page.get_by_role("table", name="Agents side by side")


def test_the_first_visit_leads_to_a_call(page):
    page.goto("/")
    page.get_by_role("link", name="Place your first call").click()
    expect(page).to_have_url(re.compile("/launch"))


def test_runs_appear_unasked_and_what_was_not_measured_is_a_dash(page, panel):
    with page.expect_response(re.compile("/api/runs")):
        page.goto("/")
    expect(page.get_by_role("link", name="Place your first call")).to_be_visible()
    save(panel, "good", agent=MARKUP, ttfas=[400, 600])
    save(panel, "busy", agent=MARKUP, ttfas=[7000, 7000], timings_trustworthy=False)
    save(panel, "broken", agent=MARKUP, ttfas=[9000, 9000], status="failed")
    cells = standings(page).get_by_role("cell")
    runs = "2 of 3 measured1 run not timed"
    expect(cells).to_have_text(
        [f"{MARKUP}local · m1", "500 ms", "590 ms", "–", "100%", "–", "–", "–", runs]
    )
    expect(page.get_by_role("button", name="Median 500 ms")).to_be_visible()
    expect(page.locator("[data-trend=dot]")).to_have_count(1)
    page.get_by_label("Figure").select_option(label="Cost")
    expect(page.get_by_text("This was not measured in any of these runs.")).to_be_visible()


def test_filters_survive_a_reload_and_fit_a_phone(page, panel):
    store_history(panel.workdir, runs=48)
    page.goto("/")
    agents = standings(page).get_by_role("link")
    expect(agents).to_have_text(["openai-terse", "openai", "gemini", "local"])
    page.get_by_label("Job").select_option(label="telecom / lunch · 10 turns · 12 runs")
    expect(standings(page)).to_contain_text("3 of 3 measured")
    page.get_by_role("button", name="openai-terse", exact=True).click()
    standings(page).get_by_role("button", name="Cost").click()
    page.get_by_label("Figure").select_option(label="Tool accuracy")
    page.set_viewport_size({"width": 390, "height": 800})
    page.reload()
    expect(agents).to_have_text(["gemini", "openai", "local"])
    expect(page.get_by_label("Tool accuracy over time")).to_be_visible()
    expect(page.locator("[data-trend=line]")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("radio", name="24 hours").click()
    expect(page.get_by_text("No runs in this period")).to_be_visible()

    page.goto("/?job=gone&days=soon&sort=x&trend=y")
    page.get_by_role("button", name="Show the latest job").click()
    expect(agents).to_have_count(4)
