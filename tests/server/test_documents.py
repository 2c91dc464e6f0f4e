import stat

import pytest

from tests.support.api import api_in
from voxarena.catalog.seed import seed_workdir
from voxarena.core.bundled import bundled
from voxarena.core.workdir import Workdir

SCRIPT = "# Mine\r\n- id: a  # first\r\n  text: No\r\n- id: b\r\n  text: Bye\r\n"
HANDLED = "system_prompt: Hi\ntools:\n  - {name: fine, handler: 'fines.py:fine'}\n"
SECRET = "private-words"


@pytest.fixture
def workdir(tmp_path):
    for folder in ("script", "templates", "agents"):
        (tmp_path / "work" / folder).mkdir(parents=True)
    seed_workdir(Workdir(tmp_path / "work"))
    (tmp_path / "work/script/mine.yaml").write_bytes(SCRIPT.encode())
    (tmp_path / "outside.yaml").write_text(f"- {{id: x, text: {SECRET}}}\n")
    return tmp_path / "work"


@pytest.fixture
def api(workdir):
    return api_in(workdir)


def opened(api, kind, file):
    return api.get(f"/api/documents/{kind}", params={"file": file}).json()


def save(api, kind, document):
    body = {key: document[key] for key in ("file", "version", "data")}
    return api.put(f"/api/documents/{kind}", json=body)


def create(api, kind, file, data, **more):
    return api.post(f"/api/documents/{kind}", json={"file": file, "data": data, **more})


def delete(api, kind, document):
    return api.delete(
        f"/api/documents/{kind}", params={k: document[k] for k in ("file", "version")}
    )


def problems(api, kind, file, data, **more):
    found = api.post(f"/api/documents/{kind}/check", json={"file": file, "data": data, **more})
    return [(each["severity"], *each["place"]) for each in found.json()["problems"]]


def listed(api, what, key):
    return {item[key]: item for item in api.get(f"/api/{what}").json()["items"]}


def test_the_lists_show_what_can_be_launched_and_what_is_broken(api, workdir):
    (workdir / "templates/dryrun.yaml").write_text("id: dryrun\ntools: [\n")
    assert listed(api, "scripts", "path")["script/mine.yaml"]["turns"] == 2
    assert listed(api, "agents", "name")["local-quick"]["built_in"]
    templates = listed(api, "templates", "id")
    assert (templates["restaurant"]["turns"], templates["restaurant"]["active"]) == (10, True)
    assert templates["dryrun"]["error"].startswith("templates/dryrun.yaml:3: not valid YAML")
    turns = api.get("/api/scripts/turns", params={"script": "script/mine.yaml"}).json()
    assert [turn["text"] for turn in turns["items"]] == ["No", "Bye"]


def test_a_save_changes_only_what_was_edited(api, workdir):
    path = workdir / "script/mine.yaml"
    path.chmod(0o664)
    document, before = opened(api, "script", "mine.yaml"), path.stat()
    assert save(api, "script", document).json() == document
    assert path.stat().st_ino == before.st_ino
    document["data"][0]["text"] = "Hello"
    assert save(api, "script", document).is_success
    assert path.read_bytes() == SCRIPT.replace("No", "Hello").encode()
    assert stat.S_IMODE(path.stat().st_mode) == 0o664


def test_a_file_that_changed_meanwhile_is_neither_overwritten_nor_deleted(api, workdir):
    document = opened(api, "script", "mine.yaml")
    (path := workdir / "script/mine.yaml").write_text("- {id: z, text: Theirs}\n")
    assert save(api, "script", document).status_code == 409
    assert delete(api, "script", document).status_code == 409
    assert "Theirs" in path.read_text()
    path.unlink()
    assert save(api, "script", document).status_code == 409


def test_each_fault_is_at_its_field_and_stops_the_save(api, workdir):
    document = opened(api, "script", "mine.yaml")
    document["data"][0]["expect"] = {"response_matches": ["fine", "("]}
    del document["data"][1]["id"]
    assert problems(api, "script", "mine.yaml", document["data"]) == [
        ("error", 0, "expect", "response_matches", 1),
        ("error", 1, "id"),
    ]
    assert save(api, "script", document).status_code == 422
    assert (workdir / "script/mine.yaml").read_bytes() == SCRIPT.encode()


def test_an_expectation_outside_the_tools_schema_is_only_a_warning(api):
    data = [{"id": "a", "text": "Hi", "expect": {"tool": "get_hours", "args": {"day": "never"}}}]
    found = problems(api, "script", "new.yaml", data, template="restaurant")
    assert found == [("warning", 0, "expect", "args", "day")]
    assert create(api, "script", "new.yaml", data).status_code == 201


def test_a_broken_file_shows_its_line_and_can_be_deleted(api, workdir):
    (workdir / "script/mine.yaml").write_text("- id: a\n\ttext: b\n")
    document = opened(api, "script", "mine.yaml")
    assert (document["fault"]["line"], document["fault"]["lines"][1]) == (2, "\ttext: b")
    assert save(api, "script", document | {"data": [{"id": "a", "text": "b"}]}).status_code == 400
    assert delete(api, "script", document).status_code == 204


def test_a_built_in_is_saved_as_a_copy_and_returns_when_that_is_deleted(api, workdir):
    original = (bundled("templates") / "dryrun.yaml").read_text()
    document = opened(api, "template", "dryrun.yaml")
    assert delete(api, "template", document).status_code == 400
    document["data"]["name"] = "Mine"
    saved = save(api, "template", document).json()
    assert (workdir / "templates/dryrun.yaml").read_text() == original.replace("Dry run", "Mine")
    assert delete(api, "template", saved).status_code == 204
    assert listed(api, "templates", "id")["dryrun"]["name"] == "Dry run"


def test_a_copy_of_a_built_in_warns_that_it_would_play_other_turns(api, workdir):
    (workdir / "templates").rmdir()
    data = opened(api, "template", "restaurant.yaml")["data"]
    assert problems(api, "template", "restaurant.yaml", data) == []
    (workdir / "script/utterances.yaml").write_text(SCRIPT)
    assert problems(api, "template", "restaurant.yaml", data) == [("warning", "script")]
    (workdir / "script/utterances.yaml").unlink()
    assert problems(api, "template", "restaurant.yaml", data) == [("error", "script")]


def test_a_duplicate_keeps_the_comments_and_takes_no_name_in_use(api, workdir):
    data = opened(api, "script", "mine.yaml")["data"]
    assert create(api, "script", "copy.yaml", data, copy_of="mine.yaml").status_code == 201
    assert (workdir / "script/copy.yaml").read_bytes() == SCRIPT.encode()
    assert create(api, "script", "COPY.json", data).status_code == 409
    agent = {"name": "twin", "provider": "local"}
    assert create(api, "agent", "one.yaml", agent).status_code == 201
    assert problems(api, "agent", "two.yaml", agent) == [("error", "name")]


@pytest.mark.parametrize(
    "file", ["../../outside.yaml", "../.env", ".hidden.yaml", "link.yaml", "a.py", "a\0.yaml", ""]
)
def test_only_the_folders_own_data_files_are_reached(api, workdir, file):
    (workdir / "script/link.yaml").symlink_to(workdir.parent / "outside.yaml")
    answers = [
        api.get("/api/documents/script", params={"file": file}),
        create(api, "script", file, [{"id": "a", "text": "b"}]),
        create(api, "script", "new.yaml", [{"id": "a", "text": "b"}], copy_of=file),
        delete(api, "script", {"file": file, "version": ""}),
    ]
    assert [answer.status_code for answer in answers] == [400] * 4
    assert "link.yaml" not in listed(api, "scripts", "file")


@pytest.mark.parametrize("link", ["../../outside.yaml", "..\\..\\outside.yaml", "../.env"])
def test_a_document_cannot_point_out_of_the_workdir(api, workdir, link):
    assert problems(api, "script", "new.yaml", [{"id": "a", "audio": link}]) == [
        ("error", 0, "audio")
    ]
    template = {"system_prompt": "Hi", "script": link}
    assert problems(api, "template", "new.yaml", template) == [("error", "script")]
    (workdir / "templates/old.yaml").write_text(f"system_prompt: Hi\nscript: {link}\n")
    assert problems(api, "template", "old.yaml", template) == [("warning", "script")]
    refused = api.get("/api/scripts/turns", params={"template": "old"})
    assert refused.status_code == 400
    assert SECRET not in refused.text


def test_a_handler_survives_a_save_unrun_but_is_neither_added_nor_changed(api, workdir):
    ran = workdir / "ran"
    (workdir / "templates/fines.py").write_text(f"open({str(ran)!r}, 'w')\ndef fine(a, s): ...\n")
    (path := workdir / "templates/library.yaml").write_text(HANDLED)
    document = opened(api, "template", "library.yaml")
    assert create(api, "template", "new.yaml", document["data"]).status_code == 422
    [tool] = document["data"]["tools"]
    for tools in ([tool | {"handler": "fines.py:open"}], [tool, tool | {"name": "other"}]):
        changed = document | {"data": document["data"] | {"tools": tools}}
        assert "handler is code" in save(api, "template", changed).json()["detail"]
    document["data"]["system_prompt"] = "Hello"
    assert save(api, "template", document).is_success
    assert path.read_text() == HANDLED.replace("Hi", "Hello")
    assert not ran.exists()


def test_an_agent_cannot_be_saved_to_send_a_key_to_an_address(api, workdir):
    agent = {"provider": "local", "model": "m", "base_url": "http://127.0.0.1:8000/v1"}
    assert problems(api, "agent", "new.yaml", agent) == []
    (workdir / ".env").write_text("LOCAL_LLM_API_KEY=not-a-real-key\n")
    assert problems(api, "agent", "new.yaml", agent) == [("error", "base_url")]
    assert create(api, "agent", "new.yaml", agent).status_code == 422
    assert not (workdir / "agents/new.yaml").exists()


def test_a_tool_is_made_to_end_the_call_and_then_not_to(api, workdir):
    path = workdir / "templates/desk.yaml"
    path.write_text(before := "system_prompt: Hi\ntools:\n  - name: to_staff\n")
    document = opened(api, "template", "desk.yaml")
    document["data"]["tools"][0]["ends_call"] = "transfer"
    document = save(api, "template", document).json()
    assert path.read_text() == before + "    ends_call: transfer\n"
    del document["data"]["tools"][0]["ends_call"]
    save(api, "template", document)
    assert path.read_text() == before
