import pytest

from tests.support.api import api_in
from tests.support.http_stand_in import http_stand_in
from tests.support.reference import (
    PROTOCOLS,
    Plan,
    account_of,
    nothing_listening,
    running_reference,
)
from voxarena.core.agent import Agent
from voxarena.core.errors import UsageError
from voxarena.jobs.dispatcher import Dispatcher
from voxarena.runs.policy import check_requested_agent
from voxarena.runs.workspace import open_workspace
from voxarena.settings import KNOWN, Settings

KEY = "sk-test-abcdefghijklmnop-WXYZ"
SECRET_PART = "abcdefghijklmnop"


@pytest.fixture
def api(tmp_path):
    return api_in(tmp_path)


@pytest.fixture(scope="module")
def reference():
    with running_reference({"*": Plan(), "refused": Plan(fault="refuse_key")}) as running:
        yield running


def save(api, key, value):
    return api.put(f"/api/settings/{key}", json={"value": value})


def shown(api, key):
    return next(row for row in api.get("/api/settings").json()["items"] if row["key"] == key)


def test_each_value_says_where_it_comes_from(api, tmp_path, monkeypatch):
    def applies():
        row = shown(api, "OPENAI_TTS_VOICE")
        return row["value"], row["source"], row["saved"]

    assert applies() == ("alloy", "default", False)
    (tmp_path / ".env").write_text("OPENAI_TTS_VOICE=echo")
    assert applies() == ("echo", ".env", False)
    save(api, "OPENAI_TTS_VOICE", " nova\r\n")
    assert applies() == ("nova", "saved", True)
    monkeypatch.setenv("OPENAI_TTS_VOICE", "onyx")
    assert applies() == ("onyx", "environment", True)
    api.delete("/api/settings/OPENAI_TTS_VOICE")
    assert applies() == ("onyx", "environment", False)


def test_a_saved_key_is_usable_encrypted_and_in_no_answer(api, tmp_path):
    answers = [
        save(api, "OPENAI_API_KEY", KEY),
        save(api, "OPENAI_MODEL", KEY),
        save(api, "TTS_ENGINE", KEY),
        save(api, "GOOGLE_API_KEY", f"{SECRET_PART} and more"),
        save(api, "GOOGLE_API_KEY", [SECRET_PART]),
        save(api, "GOOGLE_API_KEY", SECRET_PART * 999),
        save(api, SECRET_PART, "swapped"),
        api.put("/api/settings/GOOGLE_API_KEY", json={"key": SECRET_PART}),
        api.get("/api/settings"),
        api.get("/api/providers"),
        api.delete("/api/settings/OPENAI_MODEL"),
    ]
    assert [answer.text for answer in answers if SECRET_PART in answer.text] == []
    assert shown(api, "OPENAI_API_KEY")["value"] == "****WXYZ"
    assert save(api, "OPENAI_API_KEY", "****WXYZ").status_code == 400
    assert open_workspace(tmp_path).settings.get("OPENAI_API_KEY") == KEY


def test_secrets_in_urls_and_the_environment_are_masked(api, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://me:{SECRET_PART}@127.0.0.1/v1?k={SECRET_PART}")
    monkeypatch.setenv("GEMINI_BASE_URL", f"htp:{SECRET_PART}")
    monkeypatch.setenv("VOXARENA_SECRET_KEY", KEY)
    assert SECRET_PART not in api.get("/api/settings").text
    assert shown(api, "OPENAI_BASE_URL")["value"] == "http://****@127.0.0.1/v1?****"
    assert shown(api, "VOXARENA_SECRET_KEY")["value"] == "****"
    assert "Give a URL" in shown(api, "GEMINI_BASE_URL")["problem"]


def test_no_address_path_or_server_setting_changes_over_http(api, tmp_path):
    fixed = [k for k in KNOWN if k.endswith(("URL", "URLS", "FILE", "DIR")) or "VOXARENA" in k]
    assert {"BASE_DIR", "SSL_CERT_FILE", "OPENAI_REALTIME_URL", "TRUSTED_AGENT_URLS"} < set(fixed)
    for key in [*fixed, "PORT"]:
        assert save(api, key, "http://other.example").status_code == 403
        assert save(api, key.lower(), "http://other.example").status_code == 404
        assert api.delete(f"/api/settings/{key}").status_code == 403
    assert open_workspace(tmp_path).settings.saved == {}


def test_the_active_template_is_a_name_and_never_a_path(api, tmp_path):
    (tmp_path / "mine.yaml").write_text("id: mine\nsystem_prompt: Help.")
    for value in (str(tmp_path / "mine.yaml"), "mine.yaml", "../mine", "unknown"):
        assert save(api, "ACTIVE_TEMPLATE", value).status_code == 400
    row = save(api, "ACTIVE_TEMPLATE", "telecom").json()
    assert row["value"] == "telecom" and "restaurant" in row["choices"]


def test_an_agents_address_gets_a_key_only_once_it_is_trusted():
    def check(url, **environment):
        agent = Agent(name="mine", provider="local", options={"base_url": url})
        check_requested_agent(agent, Settings(environment))

    url = "http://llm.example/v1"
    check(url)
    check(None, LOCAL_LLM_API_KEY=KEY)
    check(url, LOCAL_LLM_API_KEY=KEY, TRUSTED_AGENT_URLS=f"http://a.example, {url}/")
    for trusted in ("", "http://llm.example", "http://llm.example/v"):
        with pytest.raises(UsageError, match="TRUSTED_AGENT_URLS"):
            check(url, LOCAL_LLM_API_KEY=KEY, TRUSTED_AGENT_URLS=trusted)


def test_a_launch_that_names_an_address_for_a_key_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(Dispatcher, "_keep_a_worker", lambda *_: None)
    with api_in(tmp_path) as api, http_stand_in((200, "text/plain", b"")) as other:
        save(api, "LOCAL_LLM_API_KEY", KEY)
        (tmp_path / "agents").mkdir(exist_ok=True)
        (tmp_path / "agents/mine.yaml").write_text(
            f"provider: local\nmodel: m\nbase_url: {other.url}"
        )
        typed = {"provider": "local", "model": "m", "options": {"base_url": other.url}}
        for agent in (typed, "mine"):
            answer = api.post("/api/launches", json={"agents": [agent], "num_turns": 1})
            assert answer.status_code == 400 and "TRUSTED_AGENT_URLS" in answer.json()["detail"]
        assert api.get("/api/runs").json()["total"] == 0 and other.requests == []


def test_providers_say_what_a_form_needs(api):
    save(api, "OPENAI_API_KEY", KEY)
    save(api, "GEMINI_MODEL", "typed")
    listed = {row["name"]: row for row in api.get("/api/providers").json()["items"]}
    assert [listed[name]["key_set"] for name in ("openai", "gemini", "local")] == [
        True,
        False,
        True,
    ]
    assert listed["gemini"]["default_model"] == "typed"
    assert listed["openai"]["options_schema"]["properties"]["voice"]["default"] == "marin"


@pytest.mark.parametrize("provider", PROTOCOLS)
def test_a_key_is_tested_through_the_real_adapter(api, reference, monkeypatch, provider):
    def verdict(env):
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        answer = api.post(f"/api/providers/{provider}/test")
        assert SECRET_PART not in answer.text
        return answer.json()

    key = {"openai": "OPENAI_API_KEY", "gemini": "GOOGLE_API_KEY"}[provider]
    model = f"{provider.upper()}_MODEL"
    addresses = {name: value for name, value in reference.env.items() if "KEY" not in name}
    assert f"{key} is not set" in verdict(addresses)["message"]

    save(api, key, KEY)
    assert verdict({model: "tested"})["ok"]
    account = account_of(reference, provider, "tested")
    assert account.setup and account.turns == account.violations == []

    refused = verdict({model: "refused"})
    assert not refused["ok"] and key in refused["message"]
    with nothing_listening() as nowhere:
        assert not verdict(nowhere)["ok"]
