"""Twilio's REST API through its SDK. Everything here blocks, and nothing is retried."""

import contextlib
from collections.abc import Iterator
from datetime import datetime
from http import HTTPStatus
from urllib.parse import urlsplit

from twilio.base.exceptions import TwilioException, TwilioRestException, TwilioServiceException
from twilio.http.http_client import TwilioHttpClient
from twilio.rest import Client

from voxarena.core.errors import CallError, FaultKind
from voxarena.core.tls import LOOPBACK
from voxarena.providers.phone.account import Account
from voxarena.providers.phone.slot import ENDED
from voxarena.providers.remote.faults import Faults
from voxarena.settings import Settings

REQUEST_S = 10
_RECENT_CALLS = 50


class NoClearAnswer(CallError):
    """Twilio may or may not have done what was asked."""


class Rest:
    """For one thread: the SDK's client keeps its last response in itself."""

    def __init__(self, account: Account, settings: Settings) -> None:
        url = urlsplit(account.api_url)
        http = TwilioHttpClient(timeout=REQUEST_S, max_retries=0)
        http.session.trust_env = url.hostname not in LOOPBACK
        http.session.verify = account.certificates or True
        client = Client(account.sid, account.token, http_client=http)
        # The SDK takes these from the environment, and would rewrite the host with them.
        client.edge = client.region = None
        client.api.base_url = account.api_url
        self._session = http.session
        self._account = client.api.v2010.account
        self._calls = self._account.calls
        self._faults = Faults("Twilio", url.netloc, "TWILIO_AUTH_TOKEN", settings)

    def try_key(self) -> None:
        with self._named("show the account", "agent_error"):
            self._account.fetch()

    def dial(
        self, *, to: str, from_: str, twiml: str, status_url: str, ring_s: int, limit_s: int
    ) -> str:
        with self._named("place the call"):
            call = self._calls.create(
                to=to,
                from_=from_,
                twiml=twiml,
                status_callback=status_url,
                status_callback_event=["initiated", "ringing", "answered", "completed"],
                timeout=ring_s,
                time_limit=limit_s,
            )
            if not call.sid:
                raise ValueError("its answer names no call")
        return str(call.sid)

    def status(self, call_sid: str) -> str:
        with self._named("show the call"):
            return str(self._calls(call_sid).fetch().status)

    def live_calls(self, *, to: str, from_: str, since: datetime) -> list[str]:
        with self._named("list the calls"):
            return [
                call.sid
                for call in self._calls.list(to=to, from_=from_, limit=_RECENT_CALLS)
                if call.status not in ENDED and (call.date_created or since) >= since
            ]

    def limit(self, call_sid: str, limit_s: int) -> None:
        with self._named("set the call's time limit"):
            self._calls(call_sid).update(time_limit=limit_s)

    def hang_up(self, call_sid: str) -> None:
        with self._named("hang up"):
            self._calls(call_sid).update(status="completed")

    def close(self) -> None:
        self._session.close()

    @contextlib.contextmanager
    def _named(self, what: str, refusal: FaultKind = "call_failed") -> Iterator[None]:
        try:
            yield
        except (TwilioRestException, TwilioServiceException) as error:
            words = error.msg if isinstance(error, TwilioRestException) else error.title
            reason = f"{words} (error {error.code})"
            if error.status == HTTPStatus.UNAUTHORIZED:
                refused = "refused TWILIO_ACCOUNT_SID or the key in TWILIO_AUTH_TOKEN"
                raise self._faults.fault("key_refused", refused, reason) from None
            if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                raise self._unclear(what, reason) from None
            raise self._faults.fault(refusal, f"refused to {what}", reason) from None
        # The SDK lets through the errors of requests, and of reading what is not its JSON.
        except (OSError, ValueError, AttributeError, TwilioException) as error:
            raise self._unclear(what, str(error)) from None

    def _unclear(self, what: str, reason: str) -> NoClearAnswer:
        words = f"gave no clear answer at {self._faults.host} when asked to {what}"
        fault = self._faults.fault("unreachable", words, reason)
        return NoClearAnswer(fault.kind, str(fault))
