"""What the public address answers, and to whom."""

import asyncio
import contextlib
from types import SimpleNamespace
from unittest.mock import AsyncMock, create_autospec

import aiohttp
import ngrok
import pytest

from tests.support.twilio import FarEnd, signature
from voxarena.core.errors import CallError
from voxarena.providers.phone import answer
from voxarena.providers.phone.account import Address
from voxarena.providers.phone.listener import expecting
from voxarena.providers.phone.slot import Slot

OURS, AGENT, STRANGER = "+14155550100", "+14155550101", "+14155550199"


@pytest.fixture
def listening(twilio, environment):
    """Expects inbound calls from these numbers."""
    url = environment["PHONE_PUBLIC_URL"].rstrip("/")
    address = Address(port=int(environment["PHONE_PORT"]), public_url=url)

    @contextlib.asynccontextmanager
    async def listen(*numbers):
        slots = [Slot(OURS, number, inbound=True) for number in numbers]
        async with contextlib.AsyncExitStack() as stack:
            for slot in slots:
                await stack.enter_async_context(expecting(slot, address, twilio.token))
            yield url, slots

    return listen


async def test_only_twilios_routes_are_served(twilio, listening):
    async with listening(None) as (url, _):
        for path in ("/", "/api/runs", "/api/settings", "/openapi.json", "/twilio"):
            async with twilio.http.get(url + path) as response:
                assert response.status == 404


async def test_a_webhook_needs_the_signature_of_its_own_url_and_form(twilio, listening):
    form = {"CallSid": "CA1", "CallStatus": "busy", "From": AGENT, "To": OURS}
    async with listening(None) as (url, (slot,)):
        for route in (f"{url}/twilio/voice", f"{url}/twilio/status/{slot.ticket}"):
            for signed in (
                "",
                "é",
                signature("another token", route, form),
                signature(twilio.token, f"{url}/twilio/status/another", form),
                signature(twilio.token, route, form | {"CallStatus": "ringing"}),
            ):
                headers = {"X-Twilio-Signature": signed}
                async with twilio.http.post(route, data=form, headers=headers) as response:
                    assert response.status == 403
        assert (slot.call_sid, slot.status) == (None, "queued")


async def test_the_media_socket_needs_a_signature_and_opens_once(twilio, listening):
    async def status(url, signed):
        try:
            await twilio.http.ws_connect(url, headers={"X-Twilio-Signature": signed})
        except aiohttp.WSServerHandshakeError as refused:
            return refused.status
        return 101

    async with listening(None, None) as (url, slots):
        ours, other = (f"ws{url[4:]}/twilio/media/{slot.ticket}" for slot in slots)
        for forged in ("", signature("another token", ours), signature(twilio.token, other)):
            assert await status(ours, forged) == 403
        assert slots[0].socket is None
        assert await status(ours, signature(twilio.token, f"{ours}/")) == 101
        assert await status(ours, signature(twilio.token, ours)) == 404


async def test_a_call_whose_requests_are_forged_fails_and_says_why(twilio, phone, monkeypatch):
    monkeypatch.setattr(answer, "STREAM_S", 0.1)

    async def after_a_request(request):
        await twilio.post(twilio.calls[0].form["StatusCallback"], {"CallSid": "CA1"}, "another")

    twilio.numbers[AGENT] = FarEnd(signs_with="another", reply=after_a_request)
    adapter = phone(number=AGENT)
    with pytest.raises(CallError, match=r"started no stream.*without a valid signature"):
        await adapter.connect()
    await adapter.disconnect()
    assert twilio.calls[0].status == "completed"


async def test_an_inbound_call_goes_to_the_run_that_waits_for_its_caller(twilio, listening):
    async def ring(sid, caller, called=OURS):
        form = {"CallSid": sid, "From": caller, "To": called}
        return (await twilio.post(f"{url}/twilio/voice", form))[1]

    async with listening(None, AGENT) as (url, (anyone, agent)):
        assert "<Reject" in await ring("CA0", AGENT, called=STRANGER)
        assert agent.ticket in await ring("CA1", AGENT)
        assert agent.ticket in await ring("CA1", AGENT)
        assert anyone.ticket in await ring("CA2", STRANGER)
        assert "<Reject" in await ring("CA3", AGENT)


async def test_the_wait_for_an_inbound_call_ends_and_names_the_webhook(twilio, phone):
    adapter = phone(direction="inbound", wait_s=0.05)
    with pytest.raises(CallError, match="/twilio/voice") as raised:
        await adapter.connect()
    await adapter.disconnect()
    assert (raised.value.kind, twilio.dials) == ("no_answer", 0)


def test_late_news_does_not_reopen_a_call():
    slot = Slot(OURS, AGENT, inbound=False)
    for sid, status in [("CA1", "ringing"), ("CA2", "failed"), ("CA1", "busy"), ("CA1", "ringing")]:
        slot.note(sid, status)
    assert slot.status == "busy"


@pytest.fixture
def fake_ngrok(monkeypatch):
    """Has the SDK's method names, and opens nothing."""
    kinds = (ngrok.SessionBuilder, ngrok.Session, ngrok.HttpListenerBuilder, ngrok.Listener)
    builder, session, endpoint, opened = (create_autospec(kind, instance=True) for kind in kinds)
    builder.authtoken.return_value = builder
    builder.connect.side_effect = AsyncMock(return_value=session)
    session.close = AsyncMock()
    session.http_endpoint.return_value = endpoint.domain.return_value = endpoint
    endpoint.listen_and_forward = AsyncMock(return_value=opened)
    opened.url.return_value = "https://bench.example"
    monkeypatch.setattr(ngrok, "SessionBuilder", lambda: builder)
    return SimpleNamespace(builder=builder, session=session, endpoint=endpoint)


async def test_calls_share_one_tunnel_and_the_last_closes_it(twilio, fake_ngrok):
    address = Address(ngrok_token="token", ngrok_domain="bench.example")
    both = asyncio.Barrier(2)

    async def call():
        async with expecting(Slot(OURS, None, inbound=True), address, twilio.token) as routes:
            local = fake_ngrok.endpoint.listen_and_forward.call_args.args[0]
            form = {"CallSid": "CA1"}
            headers = {"X-Twilio-Signature": signature(twilio.token, routes.voice_url, form)}
            async with twilio.http.post(f"{local}/twilio/voice", data=form, headers=headers) as got:
                await both.wait()
                return routes.voice_url, got.status

    assert await asyncio.gather(call(), call()) == [("https://bench.example/twilio/voice", 200)] * 2
    fake_ngrok.endpoint.domain.assert_called_once_with("bench.example")
    fake_ngrok.session.close.assert_awaited_once()


async def test_a_refused_tunnel_dials_nothing(twilio, phone, environment, fake_ngrok):
    environment |= {"PHONE_PUBLIC_URL": "", "NGROK_AUTH_TOKEN": "wrong"}
    fake_ngrok.builder.connect.side_effect = ValueError("failed", "is wrong", "ERR_NGROK_105")
    adapter = phone(number=AGENT)
    with pytest.raises(CallError, match="ngrok refused the key in NGROK_AUTH_TOKEN"):
        await adapter.connect()
    await adapter.disconnect()
    assert twilio.dials == 0
