"""From a batch to its verdict to the sound of the worst turn."""

import json
import re
from urllib.parse import urlencode

from playwright.sync_api import expect
from pytest import approx

from tests.support.batches import store_calls
from tests.support.jobs import write_calls
from tests.support.listening import Listener
from voxarena.runs.batch_baseline import read_baseline

BEFORE = [(500, 600, 500), (520, 580, 500), (500, 600, 520)]
AFTER = [(500, 1500, 500), (520, 1600, 500), (500, 1520, 520)]


def test_a_batch_leads_to_its_verdict_and_to_the_sound_of_the_worst_turn(page, panel):
    store_calls(panel.workdir, "before", BEFORE)
    _, slowest, _ = store_calls(panel.workdir, "after", AFTER, mumbles=[3])
    listener = Listener(page)
    page.goto("/batches/before")
    verdict = page.get_by_role("region", name="Verdict")
    expect(verdict).to_contain_text("No baseline")
    page.get_by_role("button", name="Pin as baseline").click()
    expect(verdict).to_contain_text("This is the baseline")
    with page.expect_download() as download:
        page.get_by_role("link", name="Baseline file").click()
    assert [len(sample.calls) for sample in read_baseline(download.value.path())] == [3]

    page.goto("/batches")
    page.locator("a[href='/batches/after']").click()
    expect(verdict).to_contain_text("Worse than the baseline")
    expect(page.get_by_text("3 of 3 measured")).to_be_visible()
    expect(verdict).to_contain_text("Turns: u2 (")
    expect(page.get_by_role("row").filter(has_text="Flaky")).to_contain_text("u1")
    expect(page.get_by_role("region", name="pass^3")).to_contain_text("67%")

    verdict.get_by_role("link", name="Hear the worst turn").click()
    assert listener.next("play", slowest.run_id) == approx(slowest.turns[1].start_ms, abs=1)
    page.get_by_role("link", name="Its batch").click()
    expect(page).to_have_url(re.compile("/batches/after$"))


def test_a_batch_is_launched_watched_and_cancelled(page, panel, expected_errors):
    # The call that is next may be on show when it is given up.
    expected_errors.append(r"404.*/api/runs/run_")
    agent = json.dumps({"provider": "openai"})
    script = "script/" + write_calls(panel.workdir / "script", turns=1)
    page.goto("/launch?" + urlencode({"agent": agent, "script": script}))
    page.get_by_label("Repeats").fill("40")
    expect(page.get_by_text("--repeat 40")).to_be_visible()
    page.get_by_role("button", name="Start 40 calls").click()
    page.get_by_role("link", name="Watch live").click()
    strip = page.get_by_role("region", name="Batch")
    expect(strip).to_contain_text(re.compile(r"([2-9]|\d\d) of 40 measured"), timeout=180_000)
    expect(page.get_by_text("Not shown here")).to_be_visible()

    strip.get_by_role("button", name="Cancel the batch").click()
    page.get_by_role("button", name="Cancel them").click()
    expect(strip).to_contain_text("not placed")
    expect(page.get_by_text("There is no such run")).to_have_count(0)
    strip.get_by_role("link", name="See the verdict").click()
    expect(page.get_by_text(re.compile(r"\d+ not placed"))).to_be_visible()
    [batch] = panel.api.get("/api/batches").json()["items"]
    assert (batch["state"], batch["calls"]["queued"]) == ("cancelled", 0)
