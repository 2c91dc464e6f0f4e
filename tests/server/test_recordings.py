"""A run's audio, peaks and events, and nothing from beyond its folder."""

import json
import shutil
from base64 import b64decode

import numpy as np
import pytest
import soundfile

from tests.support.api import api_in
from tests.support.seed import store_call
from voxarena.audio import peaks
from voxarena.server.routers import recordings

RUN = "/api/runs/run-a"
ROUTES = {
    "audio": "stitched.wav",
    "peaks": "stitched.wav",
    "events": "events.jsonl",
    "turns/u1/audio": "u1_response.wav",
    "turns/u2/audio": "manifest.json",
    "files/stitched.wav": "stitched.wav",
    "files/manifest.json": "manifest.json",
    "files/events.jsonl": "events.jsonl",
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    workdir = tmp_path_factory.mktemp("stored")
    store_call(workdir, "run-a")
    return workdir


@pytest.fixture
def folder(stored, tmp_path):
    return shutil.copytree(stored, tmp_path / "work") / "results" / "openai" / "run-a"


@pytest.fixture
def client(folder):
    return api_in(folder.parents[2])


def lanes(client):
    body = client.get(f"{RUN}/peaks").json()
    return body, list(b64decode(body["caller"])), list(b64decode(body["agent"]))


def test_the_recording_is_served_whole_and_in_ranges(client, folder):
    audio = (folder / "stitched.wav").read_bytes()
    whole = client.get(f"{RUN}/audio")
    assert (whole.content, whole.headers["content-type"]) == (audio, "audio/wav")
    part = client.get(f"{RUN}/audio", headers={"Range": "bytes=1000-1999"})
    assert (part.status_code, part.content) == (206, audio[1000:2000])
    assert part.headers["content-range"] == f"bytes 1000-1999/{len(audio)}"
    assert client.get(f"{RUN}/audio", headers={"Range": f"bytes={len(audio)}-"}).status_code == 416


def test_a_reply_is_served_by_its_turn(client, folder):
    assert client.get(f"{RUN}/turns/u2/audio").content == (folder / "u2_response.wav").read_bytes()
    assert client.get(f"{RUN}/turns/u9/audio").status_code == 404


@pytest.mark.parametrize("name", ["stitched.wav", "manifest.json", "events.jsonl"])
def test_a_download_is_named_for_its_run(client, folder, name):
    response = client.get(f"{RUN}/files/{name}")
    assert response.content == (folder / name).read_bytes()
    assert response.headers["content-disposition"] == f'attachment; filename="run-a_{name}"'


def test_no_other_file_can_be_downloaded(client, folder):
    (folder / "notes.txt").write_text("mine")
    assert client.get(f"{RUN}/files/notes.txt").status_code == 422


@pytest.mark.parametrize("rate", [8000, 22050, 24000])
def test_a_peak_lies_where_its_sound_does(client, folder, rate):
    samples = np.zeros((rate * 25 + 7, 2), np.int16)
    samples[round(rate * 1.005), 0] = -32768
    samples[round(rate * 21.005), 1] = 16384
    samples[-1, 1] = 1
    soundfile.write(folder / "stitched.wav", samples, rate)
    body, caller, agent = lanes(client)
    step = body["step_ms"]
    assert body["duration_ms"] == pytest.approx(len(samples) * 1000 / rate)
    assert {at: peak for at, peak in enumerate(caller) if peak} == {1005 // step: 255}
    heard = {at: peak for at, peak in enumerate(agent) if peak}
    assert heard == {21005 // step: 128, len(agent) - 1: 1}


def test_a_longer_call_gets_coarser_peaks_and_no_more(client, monkeypatch):
    monkeypatch.setattr(peaks, "MAX_PEAKS", 100)
    body, caller, _ = lanes(client)
    assert len(caller) == 100
    assert body["step_ms"] == pytest.approx(body["duration_ms"] / 100, abs=0.1)


def test_peaks_are_computed_again_only_when_the_recording_changes(client, folder, monkeypatch):
    reads = []
    monkeypatch.setattr(recordings, "outline_of", lambda p: reads.append(p) or peaks.outline_of(p))
    assert lanes(client) == lanes(client)
    assert len(reads) == 1
    soundfile.write(folder / "stitched.wav", np.zeros((160, 2)), 8000)
    assert lanes(client)[1:] == ([0, 0], [0, 0])


def test_a_damaged_recording_is_named_as_such(client, folder):
    (folder / "stitched.wav").write_bytes(b"not audio")
    response = client.get(f"{RUN}/peaks")
    assert response.status_code == 400
    assert "missing or damaged" in response.json()["detail"]
    soundfile.write(folder / "stitched.wav", np.zeros(800), 8000)
    assert "two channels" in client.get(f"{RUN}/peaks").json()["detail"]


def test_events_are_paged_and_a_half_written_line_is_left_out(client, folder):
    log = folder / "events.jsonl"
    events = [json.loads(line) for line in log.read_text().splitlines()]
    log.write_text(log.read_text() + '{"t_ms": 9')
    page = client.get(f"{RUN}/events", params={"offset": 3, "limit": 5}).json()
    assert page == {"items": events[3:8], "total": len(events)}


def test_events_are_searched_in_any_letter_case(client):
    page = client.get(f"{RUN}/events", params={"search": " TOOL_called"}).json()
    assert ([event["name"] for event in page["items"]], page["total"]) == (["get_hours", "book"], 2)


@pytest.mark.parametrize(("route", "name"), ROUTES.items())
def test_a_missing_file_is_not_found_and_nor_is_a_link_to_it(client, folder, route, name):
    assert client.get(f"{RUN}/{route}").status_code == 200
    assert client.get(f"/api/runs/run-z/{route}").status_code == 404
    moved = (folder / name).rename(folder.parent / name)
    assert client.get(f"{RUN}/{route}").status_code == 404
    (folder / name).symlink_to(moved)
    assert client.get(f"{RUN}/{route}").status_code == 404


@pytest.mark.parametrize("level", [0, 1], ids=["run", "provider"])
def test_a_linked_folder_is_not_followed(client, folder, level):
    linked = [folder, folder.parent][level]
    linked.symlink_to(linked.rename(linked.with_name("elsewhere")))
    assert {client.get(f"{RUN}/{route}").status_code for route in ROUTES} == {404}


@pytest.mark.parametrize(
    "name", ["../other.wav", "{parent}/other.wav", "up/other.wav", "..", "a\0b", "a" * 300]
)
def test_a_manifest_cannot_point_outside_its_folder(client, folder, name):
    (folder.parent / "other.wav").write_bytes(b"not this run's")
    (folder / "up").symlink_to(folder.parent)
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["audio_path"] = name = name.format(parent=folder.parent)
    manifest["turns"][0]["audio_output_path"] = name
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert client.get(f"{RUN}/turns/u1/audio").status_code == 404
    assert client.get(f"{RUN}/audio").content == (folder / "stitched.wav").read_bytes()
