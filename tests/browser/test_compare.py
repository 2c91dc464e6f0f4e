"""The Compare screen: two runs, turn by turn."""

import re

from playwright.sync_api import expect
from pytest import approx

from tests.support.listening import Listener, amend
from tests.support.seed import store_call


def turn(page, turn_id):
    return page.get_by_role("article", name=f"Turn {turn_id}")


def test_one_key_switches_runs_at_the_same_turn(page, panel):
    a = store_call(panel.workdir, "run-a", delay_ms=400)
    b = store_call(panel.workdir, "run-b", agent="careful", delay_ms=1400, greeting="No.")
    listener = Listener(page)
    page.goto("/runs/run-a")
    page.locator("main").get_by_role("link", name="Compare").click()
    page.get_by_role("button", name="Choose run B").click()
    page.get_by_role("option", name="careful").click()

    expect(page.get_by_role("table", name="Overall")).to_contain_text("+1,000 ms")
    expect(turn(page, "u1")).to_contain_text("first audio +1,000 ms")
    expect(turn(page, "u1")).to_contain_text("The answer lacks “table”.")
    expect(page.get_by_role("note")).to_have_count(0)

    page.get_by_role("button", name="Play turn u3 of A").click()
    assert listener.next("play", "run-a") == approx(a.turns[2].start_ms, abs=1)
    # Paused, so that the switch does not race the turn's end.
    page.keyboard.press("Space")
    page.keyboard.press("x")
    expect(page).to_have_url(re.compile("hear=b"))
    page.keyboard.press("Space")
    assert b.turns[2].start_ms - 1 <= listener.next("play", "run-b") < b.turns[2].caller_end_ms
    page.keyboard.press("x")
    assert a.turns[2].start_ms - 1 <= listener.next("play", "run-a") < a.turns[2].caller_end_ms
    assert "run-b" not in listener.playing()
    expect(page).to_have_url(re.compile(r"b=run-b&turn=u3$"))
    page.reload()
    expect(turn(page, "u3")).to_have_attribute("aria-current", "true")


def test_unlike_runs_are_aligned_by_id_with_a_warning(page, panel):
    store_call(panel.workdir, "run-a")
    b = store_call(panel.workdir, "run-b", prompt="Be brief.")
    turns, scripted = list(b.turns), list(b.spec.script.turns)
    turns[1] = turns[1].model_copy(update={"utterance_id": "extra"})
    scripted[1] = scripted[1].model_copy(update={"id": "extra"})
    script = b.spec.script.model_copy(update={"turns": scripted})
    amend(
        panel.workdir,
        b,
        turns=turns,
        tool_schema_hash="other",
        spec=b.spec.model_copy(update={"script": script}),
        metrics=b.metrics.model_copy(update={"timings_trustworthy": False, "p50_ttfa_ms": 5000}),
    )
    page.goto("/compare?a=run-a&b=run-b&turn=u2")
    expect(page.get_by_role("note")).to_contain_text("The prompts, tools and scripts differ.")
    expect(page.locator("article h3")).to_have_text(["u1", "extra", "u2", "u3", "u4"])
    expect(turn(page, "extra")).to_contain_text("Not in run A")
    expect(turn(page, "u2")).to_contain_text("Not in run B")
    expect(page.get_by_role("row", name=re.compile(r"B . A"))).not_to_contain_text("ms")

    page.keyboard.press("x")
    expect(page.get_by_text("Run B has no recording of turn u2.")).to_be_visible()
    page.get_by_label("Only those").click()
    expect(page.locator("article h3")).to_have_text(["extra", "u2"])
