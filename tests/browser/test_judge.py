"""The judge in the panel: choosing and trying it, and hearing what it quotes."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.support.judge import KEY, judge_stand_in, refusing, ruling
from tests.support.listening import Listener, amend
from tests.support.panel import MARKUP
from tests.support.seed import store_call
from voxarena.core.script import Evaluation
from voxarena.core.workdir import Workdir
from voxarena.runs.judging import JudgingStep
from voxarena.settings import Settings

LEAD_IN_MS = 1000


@pytest.fixture
def stand_in():
    caught = ruling(hallucinations=("fail", "There is no parking.", ["valet parking"]))
    with judge_stand_in(caught, refusing(401, KEY)) as server:
        yield server


@pytest.fixture
def panel_env(stand_in):
    return {"OPENAI_BASE_URL": stand_in.url, "EVALUATION_PROVIDER": ""}


def store_judged(workdir, reply, run_id="run-a"):
    run = store_call(workdir, run_id)
    whole = [Evaluation(name="Reads the booking back", prompt="It repeats the booking.")]
    script = run.spec.script.model_copy(update={"evaluations": whole})
    run = run.model_copy(update={"spec": run.spec.model_copy(update={"script": script})})
    folder = Workdir(workdir).run_folder("openai", run_id)
    # Playwright keeps an event loop running on the test's own thread.
    with judge_stand_in(reply) as server, ThreadPoolExecutor(1) as thread:
        step = JudgingStep(Settings(environment=server.env("openai")))
        return amend(workdir, thread.submit(step.apply, run, folder).result())


def test_choosing_and_trying_the_judge(page):
    page.goto("/settings")
    judge = page.get_by_role("group", name="The judge in use")
    test = judge.get_by_role("button", name="Test the judge")
    expect(judge).to_contain_text("rules alone")
    expect(test).to_be_disabled()

    choice = page.get_by_role("group", name="EVALUATION_PROVIDER")
    choice.get_by_role("combobox").select_option("openai")
    choice.get_by_role("button", name="Save").click()
    expect(judge).to_contain_text("sent to 127.0.0.1")
    expect(page.get_by_text("Saved EVALUATION_PROVIDER")).to_be_visible()
    test.click()
    expect(judge.get_by_role("status")).to_contain_text("caught the invented claim")
    test.click()
    expect(judge.get_by_role("status")).to_contain_text("needs a key")


def test_a_verdict_shows_its_reason_and_plays_its_quotation(page, panel):
    verdict = ("fail", MARKUP, ["it is heated"])
    run = store_judged(panel.workdir, ruling(about="turn 3", hallucinations=verdict))
    listener = Listener(page)
    page.goto("/runs/run-a")
    expect(page.get_by_text("by rules and judge")).to_be_visible()
    expect(page.get_by_role("region", name="The whole call")).to_contain_text("Reads the booking")

    page.goto("/runs/run-a?tab=verdicts")
    expect(page.get_by_role("region", name="Turn u4")).to_contain_text("The rule disagrees")
    note = page.get_by_role("region", name="Turn u3").get_by_role("listitem").first
    expect(note).to_contain_text(MARKUP)
    note.get_by_role("button", name="it is heated").click()
    at_ms = run.turns[2].rulings[0].quotations[0].at_ms
    assert listener.next("play", "run-a") == approx(at_ms - LEAD_IN_MS, abs=1)


def test_a_judge_that_failed_leaves_nothing_green(page, panel):
    store_judged(panel.workdir, refusing(401))
    page.goto("/runs/run-a")
    expect(page.get_by_role("alert")).to_contain_text("refused the key")
    expect(page.get_by_role("article")).to_have_count(4)
    expect(page.get_by_text("Passed", exact=True)).to_have_count(0)
    for figure in ("Hallucinations", "Turns passed"):
        expect(page.locator(f"dt:text-is('{figure}') + dd")).to_have_text("–")
