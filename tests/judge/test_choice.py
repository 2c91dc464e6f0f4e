"""Which judge the settings name. Choosing one sends nothing."""

import pytest

from tests.support.api import api_in
from tests.support.judge import KEY, judge_stand_in, refusing, ruling
from voxarena.core.errors import UsageError
from voxarena.core.spec import Imported
from voxarena.core.workdir import RunFolder
from voxarena.runs.judging import JudgingStep
from voxarena.scoring.judge.choice import NoJudge, check_judge, choose_judge
from voxarena.settings import Settings

OPENAI, GOOGLE = {"OPENAI_API_KEY": KEY}, {"GOOGLE_API_KEY": KEY}
PROXIED = OPENAI | {"OPENAI_REALTIME_URL": "ws://127.0.0.1:9/v1/realtime"}
SERVER = {"OPENAI_BASE_URL": "http://127.0.0.1:9/v1"}
GEMINI = "gemini-3.8-flash at generativelanguage.googleapis.com"


@pytest.mark.parametrize(
    ("env", "expected"),
    [
        ({}, None),
        (SERVER, None),
        (OPENAI | {"EVALUATION_PROVIDER": "None"}, None),
        (PROXIED, None),
        (GOOGLE | {"GEMINI_BASE_URL": "wss://127.0.0.1:9"}, None),
        (OPENAI, "gpt-5.4-mini at api.openai.com"),
        (PROXIED | SERVER, "gpt-5.4-mini at 127.0.0.1:9"),
        (PROXIED | {"EVALUATION_PROVIDER": "openai"}, "gpt-5.4-mini at api.openai.com"),
        (PROXIED | GOOGLE, GEMINI),
        (OPENAI | GOOGLE, GEMINI),
        (OPENAI | GOOGLE | {"EVALUATION_MODEL": "gpt-x"}, "gpt-x at api.openai.com"),
        (OPENAI | {"EVALUATION_MODEL": "a", "OPENAI_EVAL_MODEL": "b"}, "b at api.openai.com"),
        (GOOGLE | {"OPENAI_EVAL_MODEL": "b"}, GEMINI),
    ],
)
def test_the_choice(env, expected):
    judge = choose_judge(Settings(environment=env))
    assert (None if isinstance(judge, NoJudge) else f"{judge.name} at {judge.host}") == expected
    assert KEY not in repr(judge)


def test_a_chosen_judge_needs_its_key(call, vendor):
    with pytest.raises(UsageError, match="_API_KEY is not set"):
        check_judge(call.spec.script, Settings(environment={"EVALUATION_PROVIDER": vendor}))


def test_evaluations_need_a_judge(call, evaluated):
    check_judge(call.spec.script, Settings(environment={}))
    with pytest.raises(UsageError, match="needs a judge"):
        check_judge(evaluated.spec.script, Settings(environment={}))


def test_the_result_says_that_a_proxys_key_was_held_back(call, tmp_path):
    manifest = JudgingStep(Settings(environment=PROXIED)).apply(call, RunFolder(tmp_path))
    assert manifest.judge.status == "not_run"
    assert manifest.warnings[-1].startswith("No judge ran. OPENAI_REALTIME_URL")
    assert (manifest.metrics, manifest.turns) == (call.metrics, call.turns)


@pytest.mark.parametrize(("choice", "asked"), [("auto", False), ("openai", True)])
def test_real_callers_words_go_only_to_a_named_judge(call, choice, asked):
    spec = call.spec.model_copy(update={"imported": Imported(file="a.wav", sha256=None)})
    step = JudgingStep(Settings(environment=OPENAI | {"EVALUATION_PROVIDER": choice}))
    assert step.will_ask(call.model_copy(update={"spec": spec})) is asked


@pytest.mark.parametrize("vendor", ["openai"])
def test_a_compatible_server_needs_no_key(call, judged):
    manifest, (asked,) = judged(call, OPENAI_API_KEY="")
    assert (manifest.judge.status, asked.headers["authorization"]) == ("ruled", "Bearer none")


def test_the_panel_shows_and_tries_the_judge(vendor, tmp_path, monkeypatch):
    assert not api_in(tmp_path).post("/api/judge/test").json()["ok"]
    caught = ruling(hallucinations=("fail", "There is no parking.", ["free valet parking"]))
    with judge_stand_in(caught, ruling(), refusing(401, KEY)) as server:
        for name, value in server.env(vendor).items():
            monkeypatch.setenv(name, value)
        api = api_in(tmp_path)
        assert api.get("/api/judge").json()["provider"] == vendor
        good, lenient, refused = (api.post("/api/judge/test").json() for _ in range(3))
    assert (good["ok"], lenient["ok"], refused["ok"]) == (True, False, False)
    assert "missed an invented claim" in lenient["message"]
    assert "refused the key" in refused["message"]
    assert KEY not in refused["message"]
