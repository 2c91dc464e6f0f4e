import re
from urllib.parse import quote

import pytest
from fastapi import HTTPException, WebSocket
from starlette.websockets import WebSocketDisconnect
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from tests.support.api import ORIGIN, client_of
from voxarena.server import access
from voxarena.server.app import create_app

TOKEN = "correct horse-battery+staple"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
ELSEWHERE = "192.0.2.7"


def app_with_socket(workdir):
    app = create_app(workdir)

    @app.websocket("/api/greeting")
    async def greet(socket: WebSocket):
        await socket.accept()
        await socket.send_text("hello")
        await socket.close()

    return app


@pytest.fixture
def open_app(tmp_path):
    return app_with_socket(tmp_path)


@pytest.fixture
def locked_app(tmp_path, monkeypatch):
    monkeypatch.setenv("VOXARENA_TOKEN", TOKEN)
    return app_with_socket(tmp_path)


def admitted(client, headers=()):
    """HTTP and WebSocket must agree."""
    by_http = client.get("/api/health", headers=dict(headers)).is_success
    try:
        with client.websocket_connect(
            "ws://127.0.0.1:8000/api/greeting", headers=dict(headers)
        ) as socket:
            by_socket = socket.receive_text() == "hello"
    except WebSocketDisconnect:
        by_socket = False
    assert by_http == by_socket
    return by_http


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({}, True),
        ({"Origin": ORIGIN, "Sec-Fetch-Site": "same-origin"}, True),
        ({"Host": "localhost:5173", "Origin": "http://localhost:5173"}, True),
        ({"Host": "LOCALHOST"}, True),
        ({"Host": "[::1]:8000"}, True),
        ({"Host": "panel.localhost:8000"}, True),
        ({"Host": "other.example:8000"}, False),
        ({"Host": "other.example", "Origin": "http://other.example"}, False),
        ({"Host": "127.0.0.1.other.example"}, False),
        ({"Host": "localhost:8000@other.example"}, False),
        ({"Host": ""}, False),
        ({"Origin": "http://other.example"}, False),
        ({"Origin": "http://127.0.0.1:8001"}, False),
        ({"Origin": "null"}, False),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, False),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": "no-cors"}, False),
        ({"X-Forwarded-For": "127.0.0.1"}, False),
        ({"Forwarded": f"for={ELSEWHERE}"}, False),
        ({"X-Real-IP": ELSEWHERE}, False),
    ],
)
def test_without_a_token_only_this_machines_own_pages_get_in(open_app, headers, expected):
    assert admitted(client_of(open_app), headers) == expected


@pytest.mark.parametrize(
    ("peer", "expected"),
    [("::1", True), ("::ffff:127.0.0.1", True), (ELSEWHERE, False), (f"::ffff:{ELSEWHERE}", False)],
)
def test_without_a_token_the_peer_must_be_loopback(open_app, peer, expected):
    assert admitted(client_of(open_app, peer)) == expected


@pytest.mark.parametrize("claim", ["127.0.0.1", "unknown"])
def test_a_server_that_believes_forwarded_headers_does_not_fool_the_gate(open_app, claim):
    credulous = ProxyHeadersMiddleware(open_app, trusted_hosts="*")
    assert not admitted(client_of(credulous, ELSEWHERE), {"X-Forwarded-For": claim})


def test_another_site_may_link_but_not_post(open_app):
    client = client_of(open_app)
    followed = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    assert client.get("/api/health", headers=followed).status_code == 200
    assert client.post("/api/providers/local/test", headers=followed).status_code == 403


def test_with_a_token_every_route_needs_it(locked_app):
    client = client_of(locked_app)
    asked = [("get", "/"), ("get", "/openapi.json"), ("get", "/icon.svg"), ("get", "/api/none")]
    for path, methods in locked_app.openapi()["paths"].items():
        asked += [(method, re.sub(r"\{.*?\}", "x", path)) for method in methods]
    assert {client.request(method, path).status_code for method, path in asked} == {401}


def test_the_token_admits_any_peer_but_no_other_site(locked_app):
    client = client_of(locked_app, ELSEWHERE)
    assert admitted(client, BEARER | {"Host": "bench.example", "X-Forwarded-For": ELSEWHERE})
    assert not admitted(client, BEARER | {"Origin": "http://other.example"})
    for wrong in ("", "Bearer", f"Basic {TOKEN}", f"Bearer {TOKEN}x", f"Bearer {TOKEN[:-1]}"):
        assert not admitted(client, {"Authorization": wrong})
    assert client.get("/api/health", headers={"Authorization": b"Bearer \xff"}).status_code == 401


def test_signing_in_sets_a_cookie_and_returns_to_the_page(locked_app):
    client = client_of(locked_app, ELSEWHERE)
    form = client.get("/runs?search=a%20b", headers={"Accept": "text/html"}).headers["location"]
    assert "Sign in" in client.get(form).text

    wrong = client.post(form, data={"token": "<b>guess</b>"})
    assert wrong.status_code == 401 and "guess" not in wrong.text and not admitted(client)

    right = client.post(form, data={"token": f" {TOKEN}\n"})
    assert right.headers["location"] == "/runs?search=a%20b"
    cookie = right.headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and "horse" not in cookie
    assert admitted(client)
    assert not admitted(client, {"Origin": "http://127.0.0.1:8001"})


@pytest.mark.parametrize(
    "target",
    [
        "//a.example",
        "/\\a.example",
        "/\t/a.example",
        "http://a.example",
        "javascript:1",
        "/\r\nA:1",
    ],
)
def test_signing_in_never_leads_to_another_site(locked_app, target):
    answer = client_of(locked_app).post(f"/sign-in?next={quote(target)}", data={"token": TOKEN})
    assert answer.headers["location"] == "/"


def test_guessing_is_bounded_across_the_form_and_the_header(locked_app):
    guesser, signed_in = client_of(locked_app, ELSEWHERE), client_of(locked_app, ELSEWHERE)
    signed_in.post("/sign-in", data={"token": TOKEN})
    for number in range(access.GUESSES_PER_PEER // 2):
        guesser.post("/sign-in", data={"token": f"a{number}"})
        guesser.get("/api/health", headers={"Authorization": f"Bearer b{number}"})
    assert guesser.get("/api/health", headers=BEARER).status_code == 429
    assert guesser.post("/sign-in", data={"token": TOKEN}).status_code == 429
    assert admitted(signed_in) and admitted(client_of(locked_app), BEARER)


def test_the_bound_holds_over_many_peers_and_lifts_with_time():
    now = [0.0]
    door = access.Access(TOKEN, lambda: now[0])
    for _ in range(500):
        assert not door.accepts(b"a stale token", "one")
    for peer in range(access.GUESSES_IN_ALL - 1):
        assert not door.accepts(b"guess", str(peer))
    with pytest.raises(HTTPException, match="60 s"):
        door.accepts(TOKEN.encode(), "new")
    now[0] = access.GUESS_WINDOW_S
    assert door.accepts(TOKEN.encode(), "new")


def test_a_session_expires_and_cannot_be_extended():
    now = [0.0]
    door = access.Access(TOKEN, lambda: now[0])
    session = door.new_session()
    assert door.knows_session(session)
    assert not any(map(door.knows_session, ["", ".", "é.é", f"9{session}"]))
    assert not access.Access(TOKEN, lambda: 0).knows_session(session)
    now[0] = access.SESSION_S
    assert not door.knows_session(session)


@pytest.mark.parametrize("path", ["/", "/sign-in", "/api/health", "/api/none"])
@pytest.mark.parametrize("headers", [{}, BEARER])
def test_every_answer_carries_the_policy(locked_app, path, headers):
    answer = client_of(locked_app).get(path, headers=headers)
    policy = answer.headers["content-security-policy"].split("; ")
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy)
    assert answer.headers["x-content-type-options"] == "nosniff"
    assert "access-control-allow-origin" not in answer.headers
