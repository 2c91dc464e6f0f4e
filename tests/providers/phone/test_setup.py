"""What is refused before anything rings."""

import asyncio
import sys

import pytest

from tests.support.api import api_in
from voxarena.core.agent import Agent
from voxarena.core.errors import CallError, UsageError
from voxarena.core.phone_number import phone_number
from voxarena.runs.handshake import shake_hands
from voxarena.runs.plan import with_defaults
from voxarena.runs.policy import check_requested_agent
from voxarena.settings import Settings

AGENT = "+14155550101"


def agent(**options):
    return Agent(name="desk", provider="phone", options=options)


@pytest.mark.parametrize(
    "typed",
    ["+1 (415) 555-0101", "TEL:+1.415.555.0101", "\u202a+1\xa0415\u2011555\u20110101\u202c", AGENT],
)
def test_a_number_is_read_as_people_write_it(typed):
    assert phone_number(typed) == AGENT


@pytest.mark.parametrize(
    "number", [None, 14155550101, "911", "415 555 0101", "+44 (0)20 7946 0000", "sip:a@b.example"]
)
def test_a_number_is_never_guessed(number):
    with pytest.raises(UsageError, match="number"):
        with_defaults(agent(number=number), Settings(environment={}))


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"TWILIO_ACCOUNT_SID": "../Accounts"}, "TWILIO_ACCOUNT_SID"),
        ({"TWILIO_AUTH_TOKEN": ""}, "TWILIO_AUTH_TOKEN"),
        ({"TWILIO_NUMBER": ""}, "TWILIO_NUMBER"),
        ({"TWILIO_API_URL": "http://twilio.example"}, "TWILIO_API_URL must start with https"),
        ({"PHONE_PUBLIC_URL": "https://bench.example/?a=1"}, "PHONE_PUBLIC_URL must hold no"),
        ({"PHONE_PUBLIC_URL": ""}, "NGROK_AUTH_TOKEN"),
        ({"PHONE_PUBLIC_URL": "", "NGROK_AUTH_TOKEN": "token"}, "NGROK_DOMAIN"),
    ],
)
async def test_a_missing_or_unusable_setting_is_named(phone, environment, change, named):
    environment |= change
    with pytest.raises(UsageError, match=named):
        phone(direction="inbound")


async def test_a_missing_sdk_gives_the_install_command(phone, monkeypatch):
    monkeypatch.setitem(sys.modules, "twilio", None)
    with pytest.raises(UsageError, match=r"install .*\[phone\]"):
        phone(number=AGENT)


async def test_trying_the_key_dials_nobody(twilio, environment):
    settings = Settings(environment=environment)
    assert twilio.sid in await asyncio.to_thread(shake_hands, "phone", settings)
    environment["TWILIO_AUTH_TOKEN"] = "not-the-token"
    with pytest.raises(CallError, match="TWILIO_AUTH_TOKEN"):
        await asyncio.to_thread(shake_hands, "phone", settings)
    assert twilio.dials == 0


def test_a_request_dials_only_a_trusted_number():
    trusting = Settings(environment={"TRUSTED_PHONE_NUMBERS": "+1 415 555 0101, +14155550102"})
    check_requested_agent(agent(number="+1-415-555-0101"), trusting)
    check_requested_agent(agent(direction="inbound"), Settings(environment={}))
    for settings, number in [(trusting, "+1415555010"), (Settings(environment={}), AGENT)]:
        with pytest.raises(UsageError, match="TRUSTED_PHONE_NUMBERS"):
            check_requested_agent(agent(number=number), settings)


def test_a_request_cannot_change_an_address_or_whom_it_may_dial(tmp_path):
    api = api_in(tmp_path)
    for key in ("TWILIO_API_URL", "PHONE_PUBLIC_URL", "PHONE_PORT", "TRUSTED_PHONE_NUMBERS"):
        assert api.put(f"/api/settings/{key}", json={"value": "1"}).status_code == 403
    with pytest.raises(UsageError, match="api_url"):
        with_defaults(agent(number=AGENT, api_url="http://127.0.0.1"), Settings(environment={}))
