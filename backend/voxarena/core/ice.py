"""Which of this machine's addresses a WebRTC peer offers. aioice has no setting for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Literal

Interfaces = Literal["loopback", "network", "both"]

_interfaces: ContextVar[Interfaces] = ContextVar("interfaces", default="network")


@contextmanager
def gathering_on(interfaces: Interfaces) -> Iterator[None]:
    """Wrap `setLocalDescription` in it. Any other peer in the process gathers as it always did."""
    _install()
    token = _interfaces.set(interfaces)
    try:
        yield
    finally:
        _interfaces.reset(token)


@cache
def _install() -> None:
    from aioice import ice

    on_network = ice.get_host_addresses

    def addresses(use_ipv4: bool, use_ipv6: bool) -> list[str]:
        interfaces = _interfaces.get()
        loopback = [] if interfaces == "network" else ["127.0.0.1"]
        return loopback + ([] if interfaces == "loopback" else on_network(use_ipv4, use_ipv6))

    ice.get_host_addresses = addresses
