"""A public address for the listener, through ngrok."""

import contextlib
from collections.abc import AsyncIterator

from voxarena.core.errors import CallError

_REFUSED_TOKEN = ("ERR_NGROK_105", "ERR_NGROK_106", "ERR_NGROK_107")


@contextlib.asynccontextmanager
async def tunnel(port: int, token: str, domain: str | None) -> AsyncIterator[str]:
    """Gives the public URL. Only `port` lies behind it."""
    import ngrok

    async with contextlib.AsyncExitStack() as stack:
        try:
            session = await ngrok.SessionBuilder().authtoken(token).connect()
            stack.push_async_callback(session.close)
            endpoint = session.http_endpoint()
            if domain:
                endpoint = endpoint.domain(domain)
            opened = await endpoint.listen_and_forward(f"http://127.0.0.1:{port}")
        except ValueError as error:  # The SDK's one kind of error.
            reason = " ".join(" ".join(map(str, error.args)).split())
            if any(code in error.args for code in _REFUSED_TOKEN):
                # Its own words quote the token.
                message = "ngrok refused the key in NGROK_AUTH_TOKEN."
                raise CallError("key_refused", message) from None
            raise CallError("unreachable", f"ngrok opened no tunnel: {reason}") from None
        yield opened.url()
