"""What goes wrong on a socket is named alike for both vendors."""

import json

import pytest

from tests.support.reference import PROTOCOLS, nothing_listening
from tests.support.stand_in import (
    ADAPTERS,
    KEY,
    connected,
    fault_on_connecting,
    make_adapter,
    serving,
)
from voxarena.core.errors import UsageError
from voxarena.core.limits import MAX_MESSAGE_BYTES
from voxarena.reference.certificate import self_signed

pytestmark = pytest.mark.parametrize("protocol", PROTOCOLS)
URL_SETTINGS = {"openai": "OPENAI_REALTIME_URL", "gemini": "GEMINI_BASE_URL"}


async def test_nothing_listening(protocol):
    with nothing_listening() as env:
        fault = await fault_on_connecting(make_adapter(protocol, env))
    assert fault.kind == "unreachable"
    assert "127.0.0.1" in str(fault)


@pytest.mark.parametrize(
    ("status", "kind"), [(401, "key_refused"), (404, "unreachable"), (429, "agent_error")]
)
async def test_a_refused_handshake(protocol, tmp_path, status, kind):
    def refuse(socket, _request):
        return socket.respond(status, f"No\x1b[31m\nthanks {'x' * 370}{KEY}")

    async with serving(protocol, tmp_path, None, process_request=refuse) as env:
        fault = await fault_on_connecting(make_adapter(protocol, env))
    assert fault.kind == kind
    assert f"HTTP {status} No[31m thanks" in str(fault)
    assert KEY[:4] not in str(fault)


async def test_a_rejected_setup(protocol, tmp_path):
    async def reject(socket):
        await socket.recv()
        await socket.close(1008, "models/m is not found")

    async with serving(protocol, tmp_path, reject) as env:
        fault = await fault_on_connecting(make_adapter(protocol, env))
    assert fault.kind == "agent_error"
    assert "models/m is not found" in str(fault)


async def test_an_untrusted_certificate(protocol, tmp_path):
    self_signed(tmp_path / "other.pem")
    async with serving("gemini", tmp_path, None) as env:
        env["OPENAI_REALTIME_URL"] = env["GEMINI_BASE_URL"].replace("https", "wss")
        env["SSL_CERT_FILE"] = str(tmp_path / "other.pem")
        fault = await fault_on_connecting(make_adapter(protocol, env))
    assert fault.kind == "unreachable"
    assert "SSL_CERT_FILE" in str(fault)


@pytest.mark.parametrize(
    ("code", "reason", "kind"),
    [
        (1000, "", "line_dropped"),
        (1001, "Going away", "line_dropped"),
        (1007, "API key not valid", "key_refused"),
        (1007, "Invalid argument", "agent_error"),
        (1011, "Quota exceeded", "agent_error"),
        (3000, "", "key_refused"),
    ],
)
async def test_a_close_keeps_its_code_and_reason(protocol, tmp_path, code, reason, kind):
    async with connected(protocol, tmp_path) as line:
        await line.socket.close(code, reason)
        await line.adapter.send_audio(bytes(640))
        fault = await line.fault()
    assert fault.kind == kind
    assert str(code) in str(fault)
    assert reason in str(fault)


async def test_a_dropped_line(protocol, tmp_path):
    async with connected(protocol, tmp_path) as line:
        line.socket.transport.abort()
        assert (await line.fault()).kind == "line_dropped"


@pytest.mark.parametrize(
    "garbage", ["<html>", b"\xff\xfe\xfd", "[1]", '"text"', "7", "[" * 100_000], ids=range(6)
)
async def test_garbage(protocol, tmp_path, garbage):
    async with connected(protocol, tmp_path) as line:
        await line.socket.send(garbage)
        assert (await line.fault()).kind == "protocol_error"


async def test_a_large_message_passes_and_an_oversized_one_does_not(protocol, tmp_path):
    async with connected(protocol, tmp_path) as line:
        await line.send({"type": "x", "serverContent": {}, "filling": "x" * 2**21})
        assert not line.listening.done()
        # Only a frame's header is sent: it must be refused on its stated size.
        line.socket.transport.write(b"\x81\x7f" + (MAX_MESSAGE_BYTES + 1).to_bytes(8))
        assert (await line.fault()).kind == "flooded"


@pytest.mark.parametrize("key", ["", "  ", "secret one", "secret\none", "secret…", '"secret"'])
def test_a_bad_key_is_named_and_not_shown(protocol, key):
    setting = ADAPTERS[protocol].info.key_setting
    with pytest.raises(UsageError, match=setting) as error:
        make_adapter(protocol, {setting: key})
    assert "secret" not in str(error.value)


@pytest.mark.parametrize(
    "url",
    [
        "127.0.0.1",
        "http://127.0.0.1",
        "wss://",
        "wss://127.0.0.1:port",
        "wss://[::1",
        "wss://me:secret@127.0.0.1",
        "wss://127.0.0.1/a b",
        "wss://a..localhost",
    ],
)
def test_a_bad_url_is_named_and_its_password_not_shown(protocol, url):
    with pytest.raises(UsageError, match=URL_SETTINGS[protocol]) as error:
        make_adapter(protocol, {URL_SETTINGS[protocol]: url})
    assert "secret" not in str(error.value)


@pytest.mark.parametrize("name", ["missing.pem", "empty.pem"])
def test_a_bad_certificate_file(protocol, tmp_path, name):
    (tmp_path / "empty.pem").touch()
    with pytest.raises(UsageError, match="SSL_CERT_FILE"):
        make_adapter(protocol, {"SSL_CERT_FILE": str(tmp_path / name)})


def test_every_option_is_described_for_a_form(protocol):
    schema = ADAPTERS[protocol].options_model.model_json_schema()
    assert {"voice", "temperature", "silence_duration_ms"} <= schema["properties"].keys()
    assert all(field["description"] for field in schema["properties"].values()), json.dumps(schema)
