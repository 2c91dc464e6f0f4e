"""Which certificates a connection to a vendor trusts."""

import ssl
from functools import cache

import certifi

from voxarena.core.errors import UsageError

LOOPBACK = frozenset({"127.0.0.1", "::1", "localhost"})
"""Hosts that are never reached through a proxy."""


@cache
def trusting(certificates: str | None) -> ssl.SSLContext:
    if certificates is None:
        # The system's store holds a company's own authority; certifi serves a Python with none.
        context = ssl.create_default_context()
        if not context.cert_store_stats()["x509_ca"]:
            context.load_verify_locations(certifi.where())
        return context
    try:
        return ssl.create_default_context(cafile=certificates)
    except OSError as error:
        cause = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise UsageError(f"SSL_CERT_FILE names {certificates}: {cause}.") from None
