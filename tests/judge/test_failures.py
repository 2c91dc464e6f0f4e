"""A judge that fails is an error, and never a pass."""

import asyncio

import pytest

from tests.support.judge import (
    KEY,
    Raw,
    judge_stand_in,
    never_answering,
    refusing,
    ruling,
    saying,
)
from tests.support.reference import nothing_listening
from voxarena.core.sample import turn_samples
from voxarena.core.workdir import RunFolder
from voxarena.llm import asking
from voxarena.runs.judging import JudgingStep
from voxarena.scoring.judge import questions
from voxarena.scoring.statistics.pooling import pool_metrics
from voxarena.settings import Settings

INVENTED = ruling(conciseness=("pass", "Fine.", ["We never close"]))
FAILURES = {
    "401": (refusing(401, f"Incorrect API key: {KEY}"), "refused the key", 1),
    "400 for a key": (refusing(400, "API key not valid."), "refused the key", 1),
    "404": (refusing(404, f"No such model for {KEY}"), "HTTP 404: No such model", 1),
    "429": (refusing(429, "Slow down.", retry_after="0"), "HTTP 429: Slow down", 5),
    "429 for an hour": (refusing(429, retry_after="3600"), "HTTP 429", 1),
    "redirect": (refusing(307, location="/elsewhere"), "HTTP 307", 1),
    "a page": (lambda _: Raw(body="<html>", headers={"content-type": "text/html"}), "other", 1),
    "an error page": (lambda _: Raw(403, "<html>"), "HTTP 403", 1),
    "broken JSON": (lambda _: Raw(body="{"), "other than", 1),
    "no completion": (lambda _: Raw(body={}), "judge failed", 1),
    "a list": (lambda _: Raw(body=[1]), "judge failed", 1),
    "prose": (saying("The call was fine."), "did not answer as asked", 1),
    "another shape": (saying('{"verdict": "pass"}'), "did not answer as asked", 1),
    "a third verdict": (ruling(conciseness=("maybe", "Hm.", ["We"])), "did not answer", 1),
    "refusal": (saying(None, refusal="I cannot."), "refused", 1),
    "cut short": (saying('{"answers": [', cut_short=True), "no whole answer", 1),
    "invented quotation": (INVENTED, "not in that part of the transcript", 2),
    "the caller quoted": (ruling(hallucinations=("fail", "No.", ["When do you"])), "not in", 2),
    "no quotation": (ruling(conciseness=("pass", "Fine.", [])), "no quotation", 2),
    "no reason": (ruling(conciseness=("pass", " ", ["We"])), "no reason", 2),
    "missing verdict": (ruling(edit=lambda answers: answers[:-1]), "no verdict on", 2),
    "two verdicts": (ruling(edit=lambda answers: answers * 2), "more than one verdict", 2),
}


def assert_not_measured(manifest, call):
    metrics = manifest.metrics
    assert manifest.judge.status == "failed"
    assert (metrics.hallucination_count, metrics.pass_rate, metrics.passed_turns) == (None, None, 0)
    assert [turn.checks[-1].status for turn in manifest.turns] == ["error", "error"]
    assert [turn.checks[:-1] for turn in manifest.turns] == [turn.checks for turn in call.turns]
    assert metrics.average_ttfa_ms == call.metrics.average_ttfa_ms
    assert metrics.tool_call_accuracy_rate == 1
    assert KEY not in manifest.model_dump_json()
    assert [turn.passed for turn in turn_samples(manifest)] == [None, None]


@pytest.fixture
def pauses(monkeypatch):
    """The waits between retries, which are not waited."""
    asked, sleep = [], asyncio.sleep

    async def note(seconds):
        asked.extend([seconds] if seconds else [])
        await sleep(0)

    monkeypatch.setattr(asking.asyncio, "sleep", note)
    return asked


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_is_an_error_found_once_and_never_cached(
    name, call, judged, monkeypatch, tmp_path
):
    monkeypatch.setattr(questions, "TURNS_PER_REQUEST", 1)
    reply, message, attempts = FAILURES[name]
    manifest, requests = judged(call, reply)
    assert message in manifest.judge.message
    assert len(requests) == attempts
    assert_not_measured(manifest, call)
    assert not RunFolder(tmp_path).verdicts.exists()


def test_a_timeout(call, judged):
    manifest, _ = judged(call, never_answering, EVALUATION_TIMEOUT_S="0.2")
    assert "within 0.2 s" in manifest.judge.message
    assert manifest.metrics.judge_cost_usd is None
    assert_not_measured(manifest, call)


def test_nothing_listening(call, judged):
    with nothing_listening() as held:
        url = held["GEMINI_BASE_URL"]
        manifest, _ = judged(call, GEMINI_BASE_URL=url, OPENAI_BASE_URL=url)
    assert "cannot be reached" in manifest.judge.message
    assert_not_measured(manifest, call)


def test_rate_limits_are_waited_out(call, judged, pauses):
    past = refusing(429, retry_after="Wed, 21 Oct 2015 07:28:00 GMT")
    replies = [refusing(429, retry_after="7"), refusing(503), past, refusing(429, retry_after="?")]
    manifest, requests = judged(call, *replies, ruling())
    assert (manifest.judge.status, len(requests), pauses) == ("ruled", 5, [7, 2, 8])


@pytest.mark.parametrize("vendor", ["gemini"])
def test_gemini_names_its_wait_in_the_body(call, judged, pauses):
    info = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "13s"}
    judged(call, refusing(429, details=[info]), ruling())
    assert pauses == [13]


def test_one_slip_is_put_back_to_it_and_both_requests_are_billed(call, judged):
    manifest, (_, again) = judged(call, INVENTED, ruling())
    assert again.instructions.startswith("Your last answer was rejected")
    assert (manifest.judge.status, manifest.judge.tokens.output_text) == ("ruled", 400)


def test_verdicts_given_before_the_failure_are_kept(call, judged, monkeypatch):
    monkeypatch.setattr(questions, "TURNS_PER_REQUEST", 1)
    manifest, _ = judged(call, ruling(), refusing(401))
    assert [bool(turn.rulings) for turn in manifest.turns] == [True, False]
    assert manifest.metrics.hallucination_count is None


def test_a_refused_key_is_tried_once_for_all_of_a_commands_calls(call, vendor, tmp_path):
    with judge_stand_in(refusing(401)) as server:
        step = JudgingStep(Settings(environment=server.env(vendor)))
        for _ in range(3):
            assert_not_measured(step.apply(call, RunFolder(tmp_path)), call)
    assert len(server.requests) == 1


def test_it_can_be_interrupted(call, vendor, tmp_path):
    with judge_stand_in(never_answering) as server:
        step = JudgingStep(Settings(environment=server.env(vendor)))
        manifest = step.apply(call, RunFolder(tmp_path), lambda: bool(server.requests))
    assert manifest.judge.message == "The judge was interrupted."
    assert_not_measured(manifest, call)


def test_a_cancelled_call_is_not_judged_and_its_evaluations_do_not_pass(evaluated, judged):
    manifest, requests = judged(evaluated.model_copy(update={"status": "cancelled"}))
    assert (requests, manifest.judge.status) == ([], "not_run")
    assert [turn.checks[-1].status for turn in manifest.turns] == ["error", "error"]
    assert (manifest.metrics.passed_turns, manifest.metrics.pass_rate) == (0, None)


def test_one_unjudged_call_leaves_a_batchs_figures_unknown(call, judged):
    pooled = pool_metrics([judged(call, refusing(401))[0], judged(call)[0]])
    assert (pooled.pass_rate, pooled.hallucination_count) == (None, None)
    assert pooled.average_ttfa_ms == call.metrics.average_ttfa_ms
