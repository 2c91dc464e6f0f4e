"""A loopback Twilio: its REST API, its side of the webhooks, and its side of the media stream.

It is written from Twilio's documentation, and shares no code with the product or the SDK.
"""

import asyncio
import base64
import contextlib
import hmac
import secrets
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import format_datetime
from xml.etree import ElementTree

import aiohttp
from aiohttp import web

SILENCE = b"\xff" * 160
_LIVE = ("queued", "ringing", "in-progress")


def signature(token, url, form=None):
    text = url + "".join(name + value for name, value in sorted((form or {}).items()))
    return base64.b64encode(hmac.digest(token.encode(), text.encode(), "sha1")).decode()


@dataclass
class PhoneCall:
    form: dict
    sid: str = field(default_factory=lambda: "CA" + secrets.token_hex(16))
    status: str = "queued"
    created: datetime = field(default_factory=lambda: datetime.now(UTC))
    at: float = field(default_factory=time.monotonic)
    updates: list = field(default_factory=list)
    heard: bytearray = field(default_factory=bytearray)
    """The mu-law that we were sent."""

    def json(self):
        return {
            "sid": self.sid,
            "status": self.status,
            "date_created": format_datetime(self.created),
        }


@dataclass
class FarEnd:
    """What dialling a number leads to."""

    ends: str | None = None
    """A status that it ends with unanswered, or "ringing" to ring for ever."""
    talk: object = None
    """Takes a Stream. The far end stays on the line once it returns."""
    webhooks: bool = True
    signs_with: str | None = None
    reply: object = None
    """Takes the request to dial, once the call exists, and may give a response in our place."""


class Stream:
    def __init__(self, call, socket):
        self.call, self.socket = call, socket
        self.sid = "MZ" + secrets.token_hex(16)
        self.received = asyncio.Queue()
        self._count = 0

    async def send(self, event, body):
        self._count += 1
        head = {"event": event, "sequenceNumber": str(self._count), "streamSid": self.sid}
        await self.socket.send_json(head | {event: body})

    async def play(self, ulaw):
        payload = base64.b64encode(ulaw).decode()
        stamps = {"chunk": str(self._count), "timestamp": str(self._count * 20)}
        await self.send("media", {"track": "inbound", "payload": payload} | stamps)

    async def hang_up(self):
        self.call.status = "completed"
        await self.send("stop", {"callSid": self.call.sid})
        await self.socket.close()


class Twilio:
    def __init__(self):
        self.sid, self.token = "AC" + secrets.token_hex(16), secrets.token_hex(16)
        self.numbers = {}
        self.calls = []
        self.dials = 0
        self.failing_updates = 0
        self._tasks = []

    @contextlib.asynccontextmanager
    async def running(self):
        app = web.Application(middlewares=[self._authenticate])
        account = f"/2010-04-01/Accounts/{self.sid}"
        app.router.add_get(f"{account}.json", self._show_account)
        app.router.add_post(f"{account}/Calls.json", self._create)
        app.router.add_get(f"{account}/Calls.json", self._list)
        app.router.add_route("*", account + "/Calls/{sid}.json", self._one)
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True)) as http:
            self.http = http
            try:
                yield self
            finally:
                for task in self._tasks:
                    task.cancel()
                ends = await asyncio.gather(*self._tasks, return_exceptions=True)
                await runner.cleanup()
        assert not [end for end in ends if isinstance(end, Exception)]

    async def post(self, url, form, token=None):
        headers = {"X-Twilio-Signature": signature(token or self.token, url, form)}
        async with self.http.post(url, data=form, headers=headers) as response:
            return response.status, await response.text()

    async def call_in(self, url, caller, called, far_end):
        """Gives the call, or None if it was rejected."""
        call = PhoneCall({"From": caller, "To": called})
        _, twiml = await self.post(url, call.form | {"CallSid": call.sid, "CallStatus": "ringing"})
        if ElementTree.fromstring(twiml).find("Reject") is not None:
            return None
        call.status = "in-progress"
        self.calls.append(call)
        self._tasks.append(asyncio.create_task(self._stream(call, twiml, far_end)))
        return call

    @web.middleware
    async def _authenticate(self, request, handler):
        expected = base64.b64encode(f"{self.sid}:{self.token}".encode()).decode()
        if request.headers.get("Authorization") != f"Basic {expected}":
            return refusal(401, 20003, "Authenticate")
        return await handler(request)

    async def _show_account(self, request):
        return web.json_response({"sid": self.sid, "status": "active"})

    async def _create(self, request):
        self.dials += 1
        call = PhoneCall(dict(await request.post()))
        if not (far_end := self.numbers.get(call.form["To"])):
            return refusal(400, 21211, "Invalid 'To' Phone Number")
        self.calls.append(call)
        body = call.json()
        self._tasks.append(asyncio.create_task(self._ring(call, far_end)))
        instead = await far_end.reply(request) if far_end.reply else None
        return web.json_response(body, status=201) if instead is None else instead

    async def _list(self, request):
        wanted = [(key, request.query[key]) for key in ("To", "From")]
        calls = [call for call in self.calls if all(call.form[k] == v for k, v in wanted)]
        return web.json_response({"calls": [call.json() for call in calls], "next_page_uri": None})

    async def _one(self, request):
        (call,) = [call for call in self.calls if call.sid == request.match_info["sid"]]
        if request.method == "POST":
            if self.failing_updates:
                self.failing_updates -= 1
                return refusal(503, 20503, "Service unavailable")
            call.updates.append(update := dict(await request.post()))
            if "Status" in update and call.status in _LIVE:
                call.status = "completed" if call.status == "in-progress" else "canceled"
        return web.json_response(call.json())

    async def _ring(self, call, far_end):
        for status in ("ringing", far_end.ends or "in-progress"):
            if call.status not in _LIVE:
                return
            call.status = status
            if far_end.webhooks:
                form = {"CallSid": call.sid, "CallStatus": status}
                with contextlib.suppress(aiohttp.ClientError):
                    await self.post(call.form["StatusCallback"], form, far_end.signs_with)
        if not far_end.ends:
            await self._stream(call, call.form["Twiml"], far_end)

    async def _stream(self, call, twiml, far_end):
        url = ElementTree.fromstring(twiml).find("Connect/Stream").get("url")
        headers = {"X-Twilio-Signature": signature(far_end.signs_with or self.token, url)}
        try:
            async with self.http.ws_connect(url, headers=headers) as socket:
                await socket.send_json(
                    {"event": "connected", "protocol": "Call", "version": "1.0.0"}
                )
                stream = Stream(call, socket)
                sound = {"encoding": "audio/x-mulaw", "sampleRate": 8000, "channels": 1}
                ids = {"streamSid": stream.sid, "callSid": call.sid, "accountSid": self.sid}
                rest = {"tracks": ["inbound"], "customParameters": {}, "mediaFormat": sound}
                await stream.send("start", ids | rest)
                if far_end.talk:
                    self._tasks.append(asyncio.create_task(_talk(far_end, stream)))
                async for message in socket:
                    sent = message.json()
                    assert (sent["event"], sent["streamSid"]) == ("media", stream.sid)
                    call.heard += (ulaw := base64.b64decode(sent["media"]["payload"]))
                    stream.received.put_nowait(ulaw)
        except aiohttp.WSServerHandshakeError:
            call.status = "completed"
        except aiohttp.ClientError:
            pass


async def _talk(far_end, stream):
    with contextlib.suppress(ConnectionError):
        await far_end.talk(stream)


def refusal(status, code, message):
    return web.json_response({"code": code, "message": message, "status": status}, status=status)
