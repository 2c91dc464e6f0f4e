"""Twilio's three routes, which are all that the public address leads to."""

from typing import Any

from aiohttp import web
from twilio.request_validator import RequestValidator
from twilio.twiml.voice_response import VoiceResponse

from voxarena.providers.phone.slot import Slot

_MAX_BYTES = 64 * 2**10
_CLOSE_S = 1
_PING_S = 20


class Routes:
    def __init__(self, token: str) -> None:
        self._validator = RequestValidator(token)
        self.public_url = ""
        self.slots: dict[str, Slot] = {}
        self.refused = 0
        """How many requests lacked Twilio's signature."""

    def app(self) -> web.Application:
        app = web.Application(client_max_size=_MAX_BYTES)
        app.router.add_post("/twilio/voice", self._voice)
        app.router.add_post("/twilio/status/{ticket}", self._status)
        app.router.add_get("/twilio/media/{ticket}", self._media, allow_head=False)
        return app

    @property
    def voice_url(self) -> str:
        return f"{self.public_url}/twilio/voice"

    def status_url(self, slot: Slot) -> str:
        return f"{self.public_url}/twilio/status/{slot.ticket}"

    def twiml(self, slot: Slot) -> str:
        """Streams the call to us, and ends it when the stream ends, even if we have died."""
        response = VoiceResponse()
        response.connect().stream(url=f"{self._socket_url}/twilio/media/{slot.ticket}")
        response.hangup()
        return str(response)

    @property
    def _socket_url(self) -> str:
        return "ws" + self.public_url.removeprefix("http")

    async def _voice(self, request: web.Request) -> web.Response:
        form = await self._signed_form(request)
        if slot := self._slot_for(form):
            slot.note(form["CallSid"], "in-progress")
            return web.Response(text=self.twiml(slot), content_type="text/xml")
        refusal = VoiceResponse()
        refusal.reject(reason="busy")
        return web.Response(text=str(refusal), content_type="text/xml")

    def _slot_for(self, form: dict[str, str]) -> Slot | None:
        slots = self.slots.values()
        # Twilio repeats a request whose answer it missed.
        same = [slot for slot in slots if slot.inbound and slot.call_sid == form["CallSid"]]
        free = [slot for slot in slots if slot.awaits(form.get("From", ""), form.get("To", ""))]
        return min(same or free, key=lambda slot: slot.takes_anyone, default=None)

    async def _status(self, request: web.Request) -> web.Response:
        form = await self._signed_form(request)
        if slot := self.slots.get(request.match_info["ticket"]):
            codes = {"error": form.get("ErrorCode"), "SIP": form.get("SipResponseCode")}
            detail = ", ".join(f"{name} {code}" for name, code in codes.items() if code)
            slot.note(form["CallSid"], form.get("CallStatus", ""), detail)
        return web.Response(status=204)

    async def _media(self, request: web.Request) -> web.WebSocketResponse:
        url = self._socket_url + request.raw_path
        # Twilio may sign a socket's URL with a slash at its end.
        self._check_signature(request, [url, f"{url}/"], {})
        slot = self.slots.get(request.match_info["ticket"])
        if slot is None or slot.socket is not None:
            raise web.HTTPNotFound
        socket = web.WebSocketResponse(
            timeout=_CLOSE_S, heartbeat=_PING_S, compress=False, max_msg_size=_MAX_BYTES
        )
        await socket.prepare(request)
        slot.attach(socket)
        await slot.released.wait()
        return socket

    async def _signed_form(self, request: web.Request) -> dict[str, str]:
        if request.content_type != "application/x-www-form-urlencoded":
            raise web.HTTPForbidden
        try:
            form = await request.post()
        except (ValueError, LookupError):
            raise web.HTTPForbidden from None
        self._check_signature(request, [self.public_url + request.raw_path], form)
        if "CallSid" not in form:
            raise web.HTTPBadRequest
        return {name: str(value) for name, value in form.items()}

    def _check_signature(self, request: web.Request, urls: list[str], form: Any) -> None:
        # The URLs are built from our own address: a Host header is anyone's to write.
        signature = request.headers.get("X-Twilio-Signature", "")
        checkable = self.public_url and request.raw_path.isascii()
        if not (checkable and any(self._validator.validate(u, form, signature) for u in urls)):
            self.refused += 1
            raise web.HTTPForbidden
