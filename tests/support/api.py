"""The app in this process. Without its lifespan, it has no worker and places no call."""

from fastapi.testclient import TestClient

from voxarena.server.app import create_app

ORIGIN = "http://127.0.0.1:8000"


def client_of(app, peer="127.0.0.1"):
    """`peer` is only what the app is told: nothing leaves the process."""
    return TestClient(app, ORIGIN, client=(peer, 50_000), follow_redirects=False)


def api_in(workdir):
    return client_of(create_app(workdir))
