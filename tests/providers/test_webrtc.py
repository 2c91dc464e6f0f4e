"""The `webrtc` provider, against a bot on Pipecat's own transport in another process."""

import asyncio
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.support.reference import nothing_listening
from tests.support.sounds import sound, speech
from tests.support.virtual_call import ORIGIN
from voxarena.audio.clip import Clip
from voxarena.audio.speech import find_speech
from voxarena.core.agent import Agent
from voxarena.core.errors import CallError, UsageError
from voxarena.core.script import Script
from voxarena.core.template import Template
from voxarena.providers.bot.address import Address
from voxarena.providers.webrtc.bot_peer import BotPeer
from voxarena.providers.webrtc.options import WebRtcOptions
from voxarena.providers.webrtc.slack import SLACK_MS, Slack
from voxarena.reference.offer_route import offer_route
from voxarena.runs.execute import place_calls
from voxarena.runs.plan import plan_call, with_defaults
from voxarena.runs.policy import check_requested_agent
from voxarena.runs.workspace import open_workspace
from voxarena.settings import Settings

SETTINGS = Settings(
    environment={
        "BOT_TOKEN": "the-bots-own-token",
        "WRONG_TOKEN": "a-token-that-is-wrong",
        "EVALUATION_PROVIDER": "none",
    }
)
FAULTS = {
    "refused": ("key_refused", "HTTP 401"),
    "absent": ("unreachable", "cannot be reached"),
    "moved": ("unreachable", "HTTP 307"),
    "stalls": ("not_ready", "connect_s"),
    "page": ("protocol_error", "not a JSON object"),
    "endless": ("flooded", "over 64 kB"),
    "bad-sdp": ("protocol_error", "an SDP that cannot be used"),
    "garbles": ("protocol_error", "breaks its protocol"),
    "vanishes": ("line_dropped", "sent no packet for 6 s"),
}


def agent(name, url, token="BOT_TOKEN", **options):
    headers = {"Authorization": f"Bearer ${{{token}}}"}
    return Agent(name=name, provider="webrtc", options={"url": url, "headers": headers} | options)


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    """All at once, since most of each is waiting."""
    workspace = replace(open_workspace(tmp_path_factory.mktemp("calls")), settings=SETTINGS)
    word = sound(speech("word"))
    clips = {"t1": Clip(word, find_speech(word), ORIGIN)}

    def plan(name, url, **options):
        waits = {"connect_s": 2 if name == "stalls" else 60, "reply_s": 30, "hang_up_s": 30}
        expect = {"hangs_up": True} if name == "hangs-up" else None
        script = Script(turns=[{"id": "t1", "text": "Hello?", "expect": expect}], waits=waits)
        called = agent(name, url, loopback_only=True, **options)
        return plan_call(called, Template(id="bot", system_prompt="."), script, clips, SETTINGS)

    command = [sys.executable, "-P", Path(__file__).parents[1] / "support/webrtc_bot.py"]
    with (
        nothing_listening() as unused,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot,
    ):
        try:
            url = bot.stdout.readline().strip()
            plans = [
                plan("good", url, greets_first=True),
                plan("refused", url, token="WRONG_TOKEN"),
                plan("absent", unused["GEMINI_BASE_URL"].replace("https", "http")),
                *(plan(name, f"{url}/api/{name}") for name in ["hangs-up", *list(FAULTS)[2:]]),
            ]
            manifests = place_calls(plans, workspace, recognise=lambda sound: "Recognised.")
        finally:
            bot.kill()
    return {each.spec.agent.name: each for each in manifests}


def test_the_bot_greets_once_the_client_is_ready_and_answers_one_that_pings(calls):
    call = calls["good"]
    assert call.status == "completed", call.error_message
    assert call.greeting.transcript == "Welcome."
    assert call.turns[0].transcript_output == "Pinged."
    # Its own wait, and a jitter buffer at each end.
    assert call.turns[0].time_to_first_audio_ms > 500 + 100
    # A harness that runs seconds late gets no round trip from RTCP.
    if call.metrics.timings_trustworthy:
        assert call.metrics.transport_delay_ms > 60


def test_a_hang_up_is_an_outcome(calls):
    call = calls["hangs-up"]
    assert call.status == "completed", call.error_message
    assert call.turns[0].evaluation_passed


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_has_its_own_reason(calls, name):
    kind, words = FAULTS[name]
    assert (calls[name].status, calls[name].error_kind) == ("failed", kind)
    assert words in calls[name].error_message


async def test_a_route_that_ice_gives_up_is_no_hang_up():
    async with offer_route(lambda wire: asyncio.Event().wait()) as url:
        options = WebRtcOptions(url=url, loopback_only=True)
        peer = BotPeer(Address.read(options, SETTINGS), options, None, 24_000)
        try:
            await peer.connect('{"type": "client-ready"}')
            # What aioice does after 30 s of unanswered checks.
            await peer._audio.receiver.transport.transport._connection.close()
            with pytest.raises(CallError, match="ICE's checks"):
                _ = [pcm async for pcm in peer.hear()]
        finally:
            await peer.close()


def test_no_token_is_kept_even_if_the_bot_quotes_it(calls):
    kept = "".join(call.model_dump_json() for call in calls.values())
    assert "the-bots-own-token" not in kept
    assert "a-token-that-is-wrong" not in kept


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"url": "ws://127.0.0.1:1"}, "http://"),
        ({"ice_servers": ["127.0.0.1"]}, "stun:HOST"),
        ({"ice_servers": ["turn:me:secret@127.0.0.1"]}, "stun:HOST"),
        ({"ice_servers": ["stun:127.0.0.1:1", "stun:127.0.0.1:2"]}, "only one STUN"),
        ({"turn_credential": "typed-in-full"}, "name the setting"),
    ],
)
def test_bad_options_are_named(options, words):
    with pytest.raises(UsageError, match=words):
        with_defaults(agent("bot", **{"url": "http://127.0.0.1:1"} | options), SETTINGS)


def test_a_request_cannot_prove_a_secret_to_a_turn_server_of_its_choice():
    trusting = Settings(environment={"TRUSTED_AGENT_URLS": "http://127.0.0.1:1"})
    options = {"ice_servers": ["turn:127.0.0.1:2"], "turn_credential": "${OPENAI_API_KEY}"}
    with pytest.raises(UsageError, match="command line"):
        check_requested_agent(agent("bot", "http://127.0.0.1:1", **options), trusting)


def test_a_backlog_is_made_up_in_silence_and_never_in_speech():
    slack, quiet, loud = Slack(1000), bytes(40), np.full(20, 5000, "<i2").tobytes()
    assert slack.trim(loud, 100) == loud
    assert slack.trim(quiet, 100) == b""
    assert len(slack.trim(quiet, SLACK_MS + 8)) == 24
    assert slack.trim(quiet, SLACK_MS) == quiet
