"""Where a request comes from, and whom it says it is for."""

import re
from ipaddress import IPv6Address, ip_address

from fastapi import HTTPException
from starlette.requests import HTTPConnection

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::(?P<port>[0-9]{1,5}))?")
_FORWARDING = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_NEEDS_TOKEN = "To serve other machines, start the server with VOXARENA_TOKEN set."


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    mapped = address.ipv4_mapped if isinstance(address, IPv6Address) else None
    return (mapped or address).is_loopback


def peer_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def host_of(connection: HTTPConnection) -> tuple[str, str]:
    """The name and the port in the Host header."""
    host = _HOST.fullmatch(",".join(connection.headers.getlist("host")).lower())
    if not host:
        raise HTTPException(400, "The Host header is missing or malformed.")
    return host["v6"] or host["name"], host["port"] or ""


def refuse_other_machines(connection: HTTPConnection) -> None:
    # A proxy on this machine makes every peer look local, and the ASGI server may already have
    # put what these headers claim in the peer's place. So their presence is enough.
    if any(name in connection.headers for name in _FORWARDING):
        raise HTTPException(403, f"This request came through a proxy. {_NEEDS_TOKEN}")
    if _is_remote(peer_of(connection)):
        raise HTTPException(403, f"This request came from another machine. {_NEEDS_TOKEN}")
    # Any site can point a name of its own at 127.0.0.1, and is then the same origin.
    name, own_address = host_of(connection)[0], (connection.scope.get("server") or [None])[0]
    if not is_loopback(name) and name != own_address:
        raise HTTPException(403, f"Open the panel at localhost or 127.0.0.1. {_NEEDS_TOKEN}")


def refuse_other_sites(connection: HTTPConnection) -> None:
    """Another site may link to a page, and do nothing else. Another port is another site."""
    headers, scope = connection.headers, connection.scope
    host_of(connection)
    own = {f"{scheme}://{headers['host'].lower()}" for scheme in ("http", "https")}
    foreign = any(origin.lower() not in own for origin in headers.getlist("origin"))
    # An <audio> or <script> tag sends no Origin.
    embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not (
        scope.get("method") == "GET" and headers.get("sec-fetch-mode") == "navigate"
    )
    if foreign or embedded:
        raise HTTPException(403, "This request came from another site's page.")


def _is_remote(peer: str) -> bool:
    try:
        ip_address(peer)
    except ValueError:
        # A Unix socket, or a client in this process.
        return False
    return not is_loopback(peer)
