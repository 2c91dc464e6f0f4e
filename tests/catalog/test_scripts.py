import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from voxarena.catalog.document import Document, Node
from voxarena.catalog.parsing import parse_document
from voxarena.catalog.scripts import load_script, script_from
from voxarena.core import limits
from voxarena.core.errors import FileError

CLEAN = """\
- id: u01
  text: A table at the café, please
  expect:
    tool: book
    args: {time: 19:00, party_size: 6}
    response_contains: [available]
"""
TURN = "- id: a\n  text: Hi\n"


def read(text, name="script.yaml"):
    return script_from(parse_document(text, Path(name)))


def test_text_stays_as_it_was_typed():
    first, second = read(
        "- id: 01\n  text: No\n  expect:\n    tool: t\n    response_contains: 12.50\n"
        "    args: {time: 19:00, zip: 02134, day: 2026-01-02, phone: +1555, n: 6, yes: on}\n"
        "- {id: 1.10, text: True}\n"
    ).turns
    assert (first.id, first.text, second.id, second.text) == ("01", "No", "1.10", "True")
    assert first.expect.response_contains == ["12.50"]
    assert list(first.expect.args.values()) == ["19:00", "02134", "2026-01-02", "+1555", 6, "on"]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", " \t\n").encode(),
        f"---\n{CLEAN}-\n- id:\n  text: ''\n---\n".encode(),
        f"%YAML 1.1\n---\n{CLEAN}".encode(),
        f"turns:\n{CLEAN}".encode(),
        CLEAN.replace("[available]", "“available”").encode(),
        CLEAN.replace("[available]", "[available, '', ~]").encode(),
        f"{CLEAN}  behavior:\n  audio: null\n".encode(),
        f"{CLEAN}  behavior: Sequential\n".encode(),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, saved):
    (path := tmp_path / "Script.YML").write_bytes(saved)
    assert load_script(path).turns == read(CLEAN).turns


def test_a_code_page_is_named_rather_than_guessed(tmp_path):
    (path := tmp_path / "s.yaml").write_bytes(CLEAN.encode("cp1252"))
    with pytest.raises(FileError, match=r"s\.yaml:2: .*save the file as UTF-8"):
        load_script(path)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (TURN + "  expect:\n    respons_contains: x", 4, "did you mean 'response_contains'"),
        (TURN + TURN, 3, "duplicate id 'a', first on line 1"),
        (TURN + "- {id: A, text: Hi}", 3, "letter case"),
        (TURN + "- id: b", 3, "neither 'text' nor 'audio'"),
        (TURN + "- text: Hi", 3, "'id' is missing"),
        (TURN + "- {id: ../x, text: Hi}", 3, "cannot name a file"),
        (TURN + "- {id: 'a\\b', text: Hi}", 3, "cannot name a file"),
        (TURN + "  text: Again", 3, "duplicate key 'text'"),
        (TURN + "  expect:\n    response_matches:\n    - ok\n    - (", 6, "regular expression"),
        (TURN + "  expect: {response_matches: '(a{9999}){9999}'}", 3, "repeats"),
        (TURN + "  expect: {args: {a: 1}}", 3, "'args' needs a 'tool'"),
        (TURN + "  expect: {tool: a, tools: any}", 3, "not both"),
        (TURN + "  expect: {response_contains: [$1,250]}", 3, "comma splits"),
        (TURN + "  expect: {response_contains: [“a, b”]}", 3, "curly quotes"),
        (TURN + "  expect: {max_ttfa_ms: true}", 3, "must be a number"),
        (TURN + "  behavior:\n    type: barge", 4, "'barge_in'"),
        (TURN + "  behavior:\n    delay_ms: -1", 4, "delay_ms"),
        (TURN + "\tcategory: x", 3, "tab"),
        (TURN + "  category: Note: this", 3, "in quotes"),
        (TURN + "  category: !!python/name:os.getcwd ''", 3, "tag"),
        (TURN + "---\n" + TURN, 4, "second document"),
        (f"turns:\n{TURN}source: /tmp", 4, "unknown key 'source'"),
        (f"turns:\n{TURN}lines: {{a: 1}}", 4, "unknown key 'lines'"),
        ("# nothing\n", 1, "empty"),
        (f"```yaml\n{TURN}```", 1, "Markdown"),
        ("- id:\xa0a\n  text: Hi", 1, "no-break space"),
        ("[]", 1, "no turns"),
        ("&a [*a]", 1, "alias"),
        ("[" * 5000, 1, "nesting"),
        (f"- id: a\n  text: {'x' * (limits.MAX_TURN_CHARS + 1)}", 2, "characters"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_an_error_names_the_line_and_the_cause(text, line, cause):
    with pytest.raises(FileError) as caught:
        read(text)
    assert cause in caught.value.cause
    assert str(caught.value).startswith(f"script.yaml:{line}: ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"id": "a", "text": "b"},\n]', "trailing comma"),
        ("[{“id”: 1}]", "curly quotes"),
        ('[{"id": "a", "id": "b"}]', "duplicate key"),
        ('[{"id": "a", "text": "\\ud83d"}]', "half of a character"),
        ("[" * 100_000, "nesting"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_json_names_the_cause(text, cause):
    with pytest.raises(FileError, match=cause):
        read(text, "s.JSON")


def test_reading_stops_at_the_first_turn_past_the_limit():
    turns = [f"- {{id: t{n}, text: Hi}}\n" for n in range(limits.MAX_TURNS + 5)]
    assert len(read("".join(turns[: limits.MAX_TURNS])).turns) == limits.MAX_TURNS
    with pytest.raises(FileError, match=f":{limits.MAX_TURNS + 1}: .*more turns"):
        read("".join(turns) + "\t@ never reached")


def test_reading_stops_at_the_first_value_past_the_limit(monkeypatch):
    monkeypatch.setattr("voxarena.catalog.composer.MAX_VALUES", 100)
    with pytest.raises(FileError, match="more values"):
        read(TURN + "  expect: {response_contains: [" + "a, " * 2000 + "@")


def test_aliases_work_but_cannot_multiply_without_bound():
    assert read("- &a {id: a, text: Hi}\n- {<<: *a, id: b}").turns[1].text == "Hi"
    levels = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(12)]
    with pytest.raises(FileError, match="aliases expand"):
        read("\n".join(["a0: &a0 x", *levels]))


def test_what_is_not_a_small_file_is_refused(tmp_path):
    (big := tmp_path / "big.yaml").write_bytes(b"#" * (limits.MAX_FILE_BYTES + 1))
    for path, cause in [(big, "limit"), (tmp_path, "folder"), (tmp_path / "x", "no such file")]:
        with pytest.raises(FileError, match=cause):
            load_script(path)


@pytest.mark.parametrize(
    ("expect", "tools"),
    [
        ("{}", []),
        ("{tool: null, args: null}", []),
        ("{tools: []}", []),
        ("{tools: Any}", None),
        ("{tools: a}", ["a"]),
        ("{tools: [a, {tool: b, args: {n: 1}}]}", ["a", "b"]),
    ],
)
def test_the_calls_that_are_expected(expect, tools):
    calls = read(f"{TURN}  expect: {expect}").turns[0].expect.calls
    assert (calls and [call.tool for call in calls]) == tools


def test_data_from_no_file_is_validated_alike():
    assert script_from(Document(Node.of([{"id": 7, "text": "Hi"}]))).turns[0].id == "7"
    with pytest.raises(FileError, match="did you mean 'text'"):
        script_from(Document(Node.of([{"id": "a", "txt": "Hi"}])))


def _texts(**more):
    characters = st.characters(exclude_categories=["Cs"], **more)
    return st.text(characters, min_size=1, max_size=30).filter(str.strip)


@given(_texts(exclude_characters="\0"), st.booleans(), st.sampled_from([None, 2, "\t"]))
def test_any_text_survives_json(text, escaped, indent):
    saved = json.dumps([{"id": "a", "text": text}], ensure_ascii=escaped, indent=indent)
    assert read(saved, "s.json").turns[0].text == text


@given(st.lists(_texts(min_codepoint=32, max_codepoint=126), min_size=1, max_size=4))
def test_any_script_survives_yaml(texts):
    saved = io.StringIO()
    YAML().dump([{"id": f"{n:02}", "text": text} for n, text in enumerate(texts)], saved)
    script = read(saved.getvalue())
    assert [turn.text for turn in script.turns] == texts
    assert list(script.lines.values()) == list(range(1, 2 * len(texts), 2))


@given(
    st.integers(0, len(CLEAN)),
    st.integers(0, 9),
    st.text("-:[]{}&*!|>'\"%@#,?\\\n\t a1\0", max_size=5),
)
def test_a_damaged_script_loads_or_names_its_file(at, removed, inserted):
    try:
        assert read(CLEAN[:at] + inserted + CLEAN[at + removed :]).turns
    except FileError as error:
        assert str(error).startswith("script.yaml")
