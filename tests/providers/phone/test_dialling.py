"""Placing and ending calls, through Twilio's own SDK."""

import asyncio
import contextlib
import socket
import threading

import pytest
from aiohttp import web

from tests.support.twilio import FarEnd, PhoneCall, refusal
from voxarena.core.errors import CallError
from voxarena.providers.phone import answer, pace

OURS, AGENT = "+14155550100", "+14155550101"
HANG_UP = {"Status": "completed"}


async def fault_of(adapter):
    try:
        with pytest.raises(CallError) as raised:
            await adapter.connect()
    finally:
        await adapter.disconnect()
    return raised.value


async def test_a_call_is_dialled_once_with_its_limits_and_hung_up(twilio, phone, environment):
    twilio.numbers[AGENT] = FarEnd()
    adapter = phone(number="+1 415 555 0101", ring_s=20, time_limit_s=90)
    await adapter.connect()
    await adapter.disconnect()

    (call,) = twilio.calls
    sent = [call.form[key] for key in ("To", "From", "Timeout", "TimeLimit")]
    assert sent == [AGENT, OURS, "20", "90"]
    assert call.form["Twiml"].endswith("</Connect><Hangup /></Response>")
    assert (call.updates, call.status) == ([HANG_UP], "completed")
    with pytest.raises(ConnectionRefusedError):
        await asyncio.open_connection("127.0.0.1", environment["PHONE_PORT"])


@pytest.mark.parametrize("webhooks", [True, False])
@pytest.mark.parametrize(
    ("status", "kind"), [("busy", "busy"), ("no-answer", "no_answer"), ("failed", "call_failed")]
)
async def test_an_unanswered_call_has_its_own_outcome(twilio, phone, status, kind, webhooks):
    twilio.numbers[AGENT] = FarEnd(ends=status, webhooks=webhooks)
    assert (await fault_of(phone(number=AGENT))).kind == kind
    assert (twilio.dials, twilio.calls[0].updates) == (1, [])


async def test_ringing_that_twilio_never_ends_is_hung_up(twilio, phone, monkeypatch):
    monkeypatch.setattr(answer, "RING_MARGIN_S", -4.7)

    async def once_it_rings(request):
        form = {"CallSid": twilio.calls[0].sid, "CallStatus": "ringing"}
        await twilio.post(twilio.calls[0].form["StatusCallback"], form)

    twilio.numbers[AGENT] = FarEnd(ends="ringing", reply=once_it_rings)
    fault = await fault_of(phone(number=AGENT, ring_s=5))
    assert (fault.kind, twilio.calls[0].status) == ("no_answer", "canceled")


async def test_a_refused_key_and_a_refused_number_differ(twilio, phone, environment):
    fault = await fault_of(phone(number=AGENT))
    assert (fault.kind, twilio.dials) == ("call_failed", 1)
    assert "Invalid 'To' Phone Number (error 21211)" in str(fault)
    environment["TWILIO_AUTH_TOKEN"] = "not-the-token"
    assert (await fault_of(phone(number=AGENT))).kind == "key_refused"


async def _server_error(request):
    return refusal(500, 20500, "Internal Server Error")


async def _cut_off(request):
    request.transport.close()


async def _a_proxys_page(request):
    return web.Response(text="<html>", status=200)


@pytest.mark.parametrize("webhooks", [True, False])
@pytest.mark.parametrize("reply", [_server_error, _cut_off, _a_proxys_page])
async def test_a_dial_with_no_clear_answer_is_found_and_hung_up(twilio, phone, reply, webhooks):
    twilio.numbers[AGENT] = FarEnd()
    neighbour = phone(number=AGENT)
    await neighbour.connect()
    twilio.numbers[AGENT] = FarEnd(ends="ringing", reply=reply, webhooks=webhooks)

    fault = await fault_of(phone(number=AGENT))

    assert (fault.kind, twilio.dials) == ("unreachable", 2)
    assert [call.status for call in twilio.calls] == ["in-progress", "canceled"]
    await neighbour.disconnect()


async def test_a_call_that_may_be_someone_elses_is_left_alone(twilio, phone):
    async def beside_another(request):
        twilio.calls.append(PhoneCall({"To": AGENT, "From": OURS}, status="in-progress"))
        return await _server_error(request)

    twilio.numbers[AGENT] = FarEnd(ends="ringing", reply=beside_another, webhooks=False)
    assert "No call was found to hang up" in str(await fault_of(phone(number=AGENT)))
    assert [call.updates for call in twilio.calls] == [[], []]


async def test_giving_up_in_mid_request_hangs_up_and_drops_calls_not_yet_dialled(twilio, phone):
    asked, go_on = asyncio.Event(), asyncio.Event()

    async def slowly(request):
        asked.set()
        await go_on.wait()

    twilio.numbers[AGENT] = FarEnd(ends="ringing", reply=slowly, webhooks=False)
    adapters = [phone(number=AGENT) for _ in range(3)]
    connecting = [asyncio.create_task(adapter.connect()) for adapter in adapters]
    await asked.wait()
    for task in connecting:
        task.cancel()
    await asyncio.wait(connecting)
    hanging_up = asyncio.gather(*(adapter.disconnect() for adapter in adapters))
    await asyncio.sleep(0)
    go_on.set()
    await hanging_up
    assert [call.status for call in twilio.calls] == ["canceled"]


async def test_a_hang_up_outlives_its_cancellation_and_an_error(twilio, phone):
    twilio.numbers[AGENT] = FarEnd()
    adapter = phone(number=AGENT)
    await adapter.connect()
    twilio.failing_updates = 2
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(0):
            await adapter.disconnect()
    async with asyncio.timeout(60):
        while twilio.calls[0].updates != [HANG_UP]:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_hang_up_that_keeps_failing_names_the_call(twilio, phone, caplog):
    twilio.numbers[AGENT] = FarEnd()
    adapter = phone(number=AGENT)
    await adapter.connect()
    twilio.failing_updates = 99
    await adapter.disconnect()
    assert f"Call {twilio.calls[0].sid} may last until its limit" in caplog.text


async def test_a_port_in_use_is_found_before_dialling(twilio, phone, environment):
    with socket.create_server(("127.0.0.1", int(environment["PHONE_PORT"]))):
        assert "PHONE_PORT" in str(await fault_of(phone(number=AGENT)))
    assert twilio.dials == 0


async def test_calls_take_turns_to_dial(twilio, phone, monkeypatch):
    monkeypatch.setattr(pace, "GAP_S", 0.2)
    twilio.numbers[AGENT] = FarEnd(ends="busy")
    await asyncio.gather(fault_of(phone(number=AGENT)), fault_of(phone(number=AGENT)))
    assert twilio.calls[1].at - twilio.calls[0].at >= 0.2


def test_turns_are_a_second_apart(monkeypatch):
    monkeypatch.undo()
    slept, turns = [], []
    line = pace.Pace(lambda: sum(slept), slept.append)
    for _ in range(3):
        with line.turn(threading.Event()):
            turns.append(sum(slept))
    assert turns == [0, 1, 2]
