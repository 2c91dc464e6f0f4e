"""SmallWebRTC's signalling: one POST, with every candidate in it."""

from typing import Literal

import httpx
from pydantic import BaseModel, ValidationError

from voxarena.core.tls import LOOPBACK
from voxarena.providers.bot.address import Address

_USUAL_PATH = "/api/offer"
_MAX_ANSWER_BYTES = 64 * 2**10


class _Answer(BaseModel):
    sdp: str
    type: Literal["answer"]


async def post_offer(address: Address, sdp: str) -> str:
    """Gives the answer's SDP. A redirect is not followed, since the headers are secret."""
    faults, parts = address.faults, address.endpoint.url
    url = parts._replace(path=_USUAL_PATH) if parts.path in ("", "/") else parts
    headers = httpx.Headers(address.headers)
    # Compressed, a short answer could unpack to any size.
    headers["Accept-Encoding"] = "identity"
    body = b""
    try:
        async with (
            httpx.AsyncClient(
                # There is no context only for plain HTTP, and loading one takes a while.
                verify=address.endpoint.tls or False,
                trust_env=parts.hostname not in LOOPBACK,
                # The call bounds the wait, by its own setting.
                timeout=None,
            ) as client,
            client.stream(
                "POST", url.geturl(), headers=headers, json={"sdp": sdp, "type": "offer"}
            ) as response,
        ):
            async for chunk in response.aiter_raw():
                if len(body := body + chunk) > _MAX_ANSWER_BYTES:
                    break
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        reason = str(error) or type(error).__name__
        raise faults.fault("unreachable", f"cannot be reached at {faults.host}", reason) from None
    if not response.is_success:
        raise faults.turned_away(response.status_code, body.decode(errors="replace"))
    if len(body) > _MAX_ANSWER_BYTES:
        raise faults.fault("flooded", f"answered the offer with over {_MAX_ANSWER_BYTES >> 10} kB")
    try:
        return _Answer.model_validate_json(body).sdp
    except ValidationError as error:
        raise faults.garbled(error) from None
