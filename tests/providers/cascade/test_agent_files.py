"""What an agent file may say, and what a request may. Nothing here connects."""

import sys

import pytest

from voxarena.catalog.agents import load_agent
from voxarena.core.agent import Agent, Brief
from voxarena.core.errors import UsageError
from voxarena.core.workdir import Workdir
from voxarena.providers.cascade.adapter import CascadeAdapter
from voxarena.runs.policy import check_requested_agent
from voxarena.settings import Settings
from voxarena.speech.models import Download

TRUSTED, OTHER = "http://127.0.0.1:1/trusted", "http://127.0.0.1:1/other"
SETTINGS = Settings({"OPENAI_API_KEY": "sk-secret", "TRUSTED_AGENT_URLS": TRUSTED})


def load(tmp_path, text):
    path = tmp_path / "agent.yaml"
    path.write_text(f"provider: cascade\n{text}\n")
    return load_agent(str(path), Workdir(tmp_path))


def test_a_service_is_named_in_any_case_or_by_its_name_alone(tmp_path):
    agent = load(tmp_path, "stt: openaisttservice\ntts: {service: XTTSService}\ninterruption: off")
    assert agent.options == {
        "stt": {"service": "OpenAISTTService"},
        "tts": {"service": "XTTSService"},
        "interruption": "off",
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("stt: DeepgramSTT", "such as DeepgramSTTService"),
        ("llm: my_package.MyLLMService", "one of Pipecat's service classes"),
        ("llm: BaseOpenAILLMService", "one of Pipecat's service classes"),
        ("llm: OpenAIRealtimeLLMService", "speech-to-speech"),
        ("stt: OpenAITTSService", "belongs under tts"),
        ("llm: {service: OpenAILLMService, settings: {model: m}}", "agent's `model`"),
        ("tts: {service: OpenAITTSService, arguments: {api_key: sk-typed}}", "holds a secret"),
        ("llm: {service: GroqLLMService, arguments: {h: {X-Api-Key: sk-typed}}}", "holds a secret"),
        ("tts: {service: OpenAITTSService, keys: {api_key: sk-typed}}", "name of a setting"),
        ("tts: {service: OpenAITTSService, keys: {api_key: VOXARENA_TOKEN}}", "VoxArena's own"),
        ("end_of_turn: semantic\nend_of_turn_ms: 3000", "longest_pause_ms"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, text, cause):
    with pytest.raises(UsageError, match=cause) as raised:
        load(tmp_path, text)
    assert "sk-typed" not in str(raised.value)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"settings": {"vioce": "nova"}}, "Did you mean voice"),
        ({"arguments": {"baseurl": OTHER}}, "Did you mean base_url"),
        ({"keys": {"api_key": "OTHER_API_KEY"}}, "OTHER_API_KEY is not set"),
        ({"service": "CartesiaTTSService"}, "CARTESIA_API_KEY is not set"),
        ({"service": "XTTSService"}, "needs base_url"),
        ({"service": "HumeTTSService"}, r'pip install "pipecat-ai\[hume\]=='),
    ],
)
def test_faults_are_found_before_the_call(more, cause, monkeypatch):
    monkeypatch.setitem(sys.modules, "hume", None)
    options = {"tts": {"service": "OpenAITTSService"} | more}
    with pytest.raises(UsageError, match=cause):
        CascadeAdapter.prepare(Brief(model="minilm", system_prompt="", options=options), SETTINGS)


def request(stage="llm", service="OpenAILLMService", **more):
    agent = Agent(name="a", provider="cascade", options={stage: {"service": service, **more}})
    check_requested_agent(agent, SETTINGS)


@pytest.mark.parametrize(
    "choice",
    [
        {"arguments": {"base_url": OTHER}},
        {"arguments": {"base_url": "127.0.0.1:1"}},
        {"arguments": {"base_url": ""}},
        {"arguments": {"base_url": [TRUSTED]}},
        {"arguments": {"organization": TRUSTED}, "keys": {"api_key": "GOOGLE_API_KEY"}},
        {"keys": {"api_key": "GOOGLE_API_KEY"}},
        {"keys": {"base_url": "OPENAI_API_KEY"}},
        {"settings": {"extra": {"extra_headers": {"Host": "localhost"}}}},
        {"stage": "stt", "service": "AzureSTTService", "arguments": {"region": "localhost/"}},
        {"stage": "stt", "service": "FunASRSTTService"},
    ],
)
def test_a_request_cannot_steer_a_key_or_load_code(choice):
    with pytest.raises(UsageError, match=r"command line|TRUSTED_AGENT_URLS"):
        request(**choice)


@pytest.mark.parametrize("more", [{}, {"base_url": TRUSTED + "/"}])
def test_a_request_may_tune_a_service_at_its_own_or_a_trusted_address(more):
    key = "LOCAL_LLM_API_KEY" if more else "OPENAI_API_KEY"
    tuned = {"settings": {"max_tokens": 50}, "arguments": {"retry_on_timeout": True} | more}
    assert request(**tuned, keys={"api_key": key}) is None


def test_a_keyless_stage_is_downloaded_only_if_no_service_takes_its_place(monkeypatch):
    monkeypatch.setattr(Download, "is_cached", False)
    mixed = {"stt": {"service": "OpenAISTTService"}, "llm": {"service": "OpenAILLMService"}}
    assert CascadeAdapter.missing_models(mixed) == ["en_US-john-medium"]
