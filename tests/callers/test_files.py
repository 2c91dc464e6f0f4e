import pytest

from voxarena.catalog.scripts import load_script
from voxarena.core.errors import FileError

CAST = """
personas:
  - {name: Ann, prompt: You are brisk.}
  - {name: Bo, prompt: You ramble., pace: 0.8}
scenarios:
  - {name: table, goal: Book., evaluations: [{name: booked, prompt: It books.}]}
  - {name: hours, goal: Ask.}
evaluations: [{name: kind, prompt: It is kind.}]
"""


def loaded(folder, text, encoding="utf-8"):
    (folder / "script.yaml").write_text(text, encoding=encoding)
    return load_script(folder / "script.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_persona_calls_about_each_scenario(tmp_path, encoding):
    calls = loaded(tmp_path, CAST, encoding).calls()
    assert [each.name for each in calls] == [
        "Ann / table",
        "Bo / table",
        "Ann / hours",
        "Bo / hours",
    ]
    assert [len(each.evaluations) for each in calls] == [2, 2, 1, 1]
    assert all(each.calls() == [each] for each in calls)


def test_keys_and_conditions_are_read_as_typed(tmp_path):
    script = loaded(tmp_path, "- {id: a, keys: 0012}\n- {id: b, keys: 555-1a#, when: how many}")
    assert [turn.keys for turn in script.turns] == ["0012", "5551A#"]
    assert script.turns[1].when.said == ["how many"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- {id: a, text: Hi, goto: a}", "only to a later turn"),
        ("- {id: a, text: Hi, goto: bie}\n- {id: bye, text: Bye}", "did you mean 'bye'"),
        ("- {id: a, text: Hi, goto: end}\n- {id: b, text: Oh, behavior: barge_in}", "belongs to"),
        ("- {id: a, text: Hi, behavior: barge_in, when: x}", "before the reply is known"),
        ("- {id: a, text: Hi, when: {}}", "needs one of"),
        ("- {id: a, text: Hi, when: {matches: '('}}", "regular expression"),
        ("- {id: a, keys: 12x}", "from 0 to 9"),
        ("- id: a\n  keys: #", "in quotes"),
        ("- {id: a, keys: 1, text: Hi}", "turn of their own"),
        ("personas: {name: A, prompt: B}", "needs 'scenarios'"),
        (CAST + "turns: [{id: a, text: Hi}]", "give 'turns', or"),
        (CAST.replace("Bo", "ANN", 1), "duplicate name"),
        (CAST.replace("booked", "kind"), "duplicate evaluation"),
        (CAST.replace("pace: 0.8", "tts: Cartesia"), "id of a 'voice'"),
    ],
)
def test_a_file_that_cannot_be_followed_says_why(tmp_path, text, cause):
    with pytest.raises(FileError, match=cause):
        loaded(tmp_path, text)
