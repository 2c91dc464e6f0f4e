"""The Run screen: hearing a call, and seeing what went wrong in it."""

import re

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.support.listening import Listener, amend
from tests.support.panel import MARKUP
from tests.support.seed import store_call
from voxarena.core.manifest import CheckResult
from voxarena.scoring.turns import not_measured

LEAD_IN_MS = 1500


@pytest.fixture
def run(panel):
    return store_call(panel.workdir, "run-a")


@pytest.fixture
def listener(page):
    return Listener(page)


def turn(page, turn_id):
    return page.get_by_role("article", name=f"Turn {turn_id}")


def expect_current(page, turn_id):
    expect(turn(page, turn_id)).to_have_attribute("aria-current", "true")


def test_a_turn_plays_alone_and_the_transcript_follows_the_rest(page, run, listener):
    second = run.turns[1]
    page.goto("/runs/run-a")
    timeline = page.get_by_role("region", name="Timeline")
    expect(timeline).to_contain_text(f"{second.time_to_first_audio_ms:.0f} ms")
    expect(timeline).to_contain_text(f"stop {second.interruption_stop_latency_ms:.0f} ms")
    expect(timeline).to_contain_text("get_hours")
    expect(timeline.locator("[data-mark=overlap]")).to_have_count(1)

    page.get_by_role("button", name="Play turn u2").click()
    assert listener.next("play", "run-a") == approx(second.start_ms, abs=1)
    assert second.barge_in_ms < listener.next("pause", "run-a") < run.turns[3].start_ms
    # The next turn cut in before this one ended, and does not take over.
    expect_current(page, "u2")
    expect(page.get_by_role("complementary", name="This turn")).to_contain_text('"closes": "22:00"')
    expect(page).to_have_url(re.compile(r"\?turn=u2$"))

    page.keyboard.press("Space")
    expect_current(page, "u4")


def test_a_failure_plays_its_moment(page, run, listener):
    (fault,) = run.turns[3].faults
    page.goto("/runs/run-a?tab=failures")
    expect(page.get_by_role("article")).to_have_count(1)
    note = page.get_by_role("button", name=fault.reason)
    expect(note).to_contain_text(
        re.compile(r"Expected.*party_size: 2.*Actual.*party_size: 4", re.S)
    )
    note.click()
    assert listener.next("play", "run-a") == approx(fault.at_ms - LEAD_IN_MS, abs=1)
    assert listener.next("pause", "run-a") > fault.at_ms


def test_links_and_keys_move_through_the_call(page, run, listener):
    page.goto("/runs/run-a?turn=u3&play=1")
    assert listener.next("play", "run-a") == approx(run.turns[2].start_ms, abs=1)
    expect(page).not_to_have_url(re.compile("play"))

    page.goto(f"/runs/run-a?t={run.turns[1].start_ms + 500}")
    expect_current(page, "u2")
    assert listener.playing() == []
    for key, turn_id in [("j", "u3"), ("k", "u2"), ("k", "u1")]:
        page.keyboard.press(key)
        expect_current(page, turn_id)
    expect(page).to_have_url(re.compile(r"\?turn=u1$"))

    timeline = page.get_by_role("region", name="Timeline")
    page.keyboard.type("++")
    expect(timeline).not_to_contain_text("u4")
    page.keyboard.press("f")
    expect_current(page, "u4")
    expect(timeline).to_contain_text("u4")


def test_markup_shows_as_text(page, panel):
    store_call(panel.workdir, "run-a", agent=MARKUP, greeting=MARKUP, prompt=MARKUP)
    store_call(panel.workdir, "run-b")
    for path in ["runs/run-a", "runs/run-a?tab=spec", "compare?a=run-a&b=run-b"]:
        page.goto(f"/{path}")
        expect(page.locator("main section").last).to_be_visible()
        if "spec" not in path:
            expect(turn(page, "u1")).to_contain_text(MARKUP)
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator("main img, main b")).to_have_count(0)
    page.goto("/runs/run-a?tab=events&search=bold")
    expect(page.get_by_role("cell", name="<b>bold</b>")).to_have_count(1)


def test_what_was_not_measured_is_plain_to_see(page, panel, run):
    skipped = CheckResult(name="tool_calls", status="skipped", reason="They cannot be seen.")
    turns = [run.turns[0].model_copy(update={"checks": [skipped]})]
    turns += [not_measured(each) for each in run.spec.script.turns[1:]]
    figures = {"measured_turns": 1, "timings_trustworthy": False, "hallucination_count": None}
    amend(
        panel.workdir,
        run,
        status="failed",
        error_message="The line dropped.",
        warnings=["This machine stalled."],
        turns=turns,
        metrics=run.metrics.model_copy(update=figures),
    )
    page.goto("/runs/run-a")
    expect(page.get_by_role("alert")).to_contain_text("line dropped. 3 of 4 turns went unmeasured")
    expect(page.get_by_role("note")).to_have_text("This machine stalled.")
    figures = page.locator("main dl").first
    expect(figures).to_contain_text(re.compile(r"First audio, median\d+ ms untrustworthy"))
    expect(figures).to_contain_text(re.compile(r"Hallucinations\Wnot measured"))
    expect(turn(page, "u1")).to_contain_text("1 check skipped")
    expect(page.get_by_text("They cannot be seen.")).to_be_visible()
    expect(turn(page, "u2")).to_contain_text("Not measured")
    expect(page.get_by_role("button", name="Play turn u2")).to_be_disabled()


def test_a_run_is_downloaded_deleted_and_rerun(page, panel, run, expected_errors):
    expected_errors.append("404")
    page.goto("/runs/run-a")
    page.get_by_role("button", name="More").click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Recording").click()
    assert download.value.suggested_filename == "run-a_stitched.wav"

    page.get_by_role("button", name="More").click()
    page.get_by_role("menuitem", name="Delete").click()
    page.get_by_role("button", name="Delete").click()
    expect(page).to_have_url(re.compile("/runs$"))
    page.goto("/runs/run-a")
    expect(page.get_by_role("heading", name="There is no such run")).to_be_visible()

    store_call(panel.workdir, "run-b")
    page.goto("/runs/run-b")
    page.get_by_role("button", name="Rerun").click()
    expect(page).to_have_url(re.compile(r"/live\?runs=run_"))
    # Its own page leads back here, for as long as it is unfinished.
    live = page.url
    page.goto(f"/runs/{live.split('=')[1]}")
    expect(page).to_have_url(live)
