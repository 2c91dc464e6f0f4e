"""What holds for every route: bodies, paths, and what is served where no route is."""

import json

import pytest

from tests.support.api import api_in
from voxarena.core.errors import UsageError
from voxarena.core.limits import MAX_REQUEST_BYTES, MAX_REQUEST_NESTING
from voxarena.server import panel
from voxarena.server.paths import inside_workdir

JSON = {"Content-Type": "application/json"}
SETTING = "/api/settings/OPENAI_MODEL"


@pytest.fixture
def api(tmp_path):
    return api_in(tmp_path)


def nested(depth):
    return "[" * depth + "1" + "]" * depth


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        pytest.param(nested(MAX_REQUEST_NESTING + 1), "nested", id="deep"),
        pytest.param(nested(200_000), "nested", id="very deep"),
        pytest.param(nested(MAX_REQUEST_NESTING), "dictionary", id="at the limit"),
        ('{"value": NaN}', "not finite"),
        ('{"value": 1e999}', "not finite"),
        ('{"value": "\\ud800"}', "not Unicode"),
        ('{"\\ud800": 1}', "not Unicode"),
        ('{"value": ', "JSON"),
    ],
)
def test_json_that_cannot_be_used_is_refused_with_its_cause(api, body, cause):
    answer = api.put(SETTING, content=body, headers=JSON)
    assert answer.status_code == 422 and cause in answer.json()["detail"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_a_shell_may_send_it(api, encoding):
    body = json.dumps({"value": "modèle"}, ensure_ascii=False).encode(encoding)
    assert api.put(SETTING, content=body, headers=JSON).json()["value"] == "modèle"


@pytest.mark.parametrize("kind", ["application/json", "text/plain", "audio/x+json"])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_body_is_refused_whether_or_not_it_declares_its_length(api, kind, chunked):
    body = b" " * (MAX_REQUEST_BYTES + 1)
    answer = api.put(
        SETTING, content=iter([body]) if chunked else body, headers={"Content-Type": kind}
    )
    assert (answer.status_code, answer.json()) == (
        413,
        {"detail": "The request is larger than 8 MB."},
    )


def test_a_stranger_cannot_upload_to_the_sign_in_page(api):
    answer = api.post("/sign-in", content=b"x" * 20_000, headers={"Content-Type": "audio/wav"})
    assert answer.status_code == 413


@pytest.fixture
def built(tmp_path, monkeypatch):
    folder = tmp_path / "dist"
    monkeypatch.setattr(panel, "bundled", lambda _: folder)
    (folder / "assets").mkdir(parents=True)
    for name in ("index.html", "icon.svg", "assets/app-1.js", "../private.txt"):
        (folder / name).write_text(name)
    return folder


@pytest.mark.parametrize(
    ("path", "file"),
    [
        ("/", "index.html"),
        ("/runs/run_1", "index.html"),
        ("/scripts/lunch.yaml", "index.html"),
        ("/%2e%2e/private.txt", "index.html"),
        ("/icon.svg", "icon.svg"),
        ("/assets/app-1.js", "assets/app-1.js"),
    ],
)
def test_the_panels_own_routes_survive_a_reload(api, built, path, file):
    answer = api.get(path)
    assert answer.text == file
    assert ("immutable" in answer.headers["cache-control"]) == file.startswith("assets")


@pytest.mark.parametrize(
    "path",
    ["/api", "/api/none", "/assets/old.js", "/assets/%2e%2e/%2e%2e/private.txt", "/assets/%00"],
)
def test_what_is_no_page_is_a_json_404(api, built, path):
    answer = api.get(path)
    assert answer.status_code == 404 and answer.json()["detail"]


def test_a_wrong_method_is_told_from_a_wrong_path(api):
    assert api.post("/api/health").status_code == 405


def test_an_unbuilt_panel_says_how_to_build_it(api, built):
    (built / "index.html").unlink()
    assert "make setup" in api.get("/runs").text
    assert api.get("/api/health").json()["status"] == "ok"


@pytest.mark.parametrize(
    "path",
    [
        "../x",
        "a/../../x",
        "/x",
        "C:x",
        "\\\\host\\x",
        "out/x",
        ".env",
        "a/../.git/x",
        "keys",
        "a\0",
        "é" * 128,
    ],
)
def test_a_path_stays_among_the_workdirs_visible_files(tmp_path, path):
    workdir = tmp_path / "workdir"
    workdir.mkdir()
    (workdir / "out").symlink_to(tmp_path)
    (workdir / "keys").symlink_to(workdir / ".env")
    assert inside_workdir(workdir, "a/../script/new.yaml") == workdir / "script/new.yaml"
    with pytest.raises(UsageError):
        inside_workdir(workdir, path)
