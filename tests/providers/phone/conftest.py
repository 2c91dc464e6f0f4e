import socket

import pytest

from tests.support.twilio import Twilio
from voxarena.core.agent import Brief
from voxarena.providers.phone import answer, leg, pace
from voxarena.providers.phone.adapter import PhoneAdapter
from voxarena.settings import Settings


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr(pace, "GAP_S", 0.01)
    monkeypatch.setattr(leg, "_RETRY_S", 0.01)
    monkeypatch.setattr(answer, "_POLL_S", 0.05)


@pytest.fixture
async def twilio():
    async with Twilio().running() as running:
        yield running


@pytest.fixture
def environment(twilio):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    return {
        "TWILIO_ACCOUNT_SID": twilio.sid,
        "TWILIO_AUTH_TOKEN": twilio.token,
        "TWILIO_API_URL": twilio.url,
        "TWILIO_NUMBER": "+1 (415) 555-0100",
        "PHONE_PUBLIC_URL": f"http://127.0.0.1:{port}/",
        "PHONE_PORT": str(port),
    }


@pytest.fixture
def phone(environment):
    def make(**options):
        brief = Brief(model="bot", system_prompt="", options=options)
        settings = Settings(environment=environment)
        PhoneAdapter.prepare(brief, settings)
        return PhoneAdapter(brief, settings)

    return make
