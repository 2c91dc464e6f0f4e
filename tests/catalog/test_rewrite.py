import copy
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voxarena.catalog.parsing import parse_document
from voxarena.catalog.rewrite.file import rewrite
from voxarena.catalog.rewrite.plain import plain, same
from voxarena.catalog.text import decode
from voxarena.core.bundled import bundled
from voxarena.core.errors import FileError

YAML, JSON = Path("a.yaml"), Path("a.json")
HEADING = "# The heading\n"
ONE = """\
- id: 01   # beside one
  text: No
  expect: &usual
    tool: book
    args: {time: 19:00, price: 7.50, zip: 02134}
    response_contains: [7.50, 'two']
    # under one
"""
TWO = """\
# above two
- id: two
  text: |  # a block
    First line
    # not a comment
  category:
  expect: *usual
"""
THREE = """\
- id: three
  text: "Quoted"
  expect:
    <<: *usual
    response_excludes: [
      # above sorry
      sorry,  # beside sorry
      never
    ]
"""
SCRIPT = f"{HEADING}{ONE}\n{TWO}\n{THREE}# The end\n"
UNINDENTED = (
    "---\nname: x\nwaits: {}\nturns: # all\n# first\n- {id: a, text: b}\n-\n- - 1\n  - [k: v]\n"
)


def read(data, path=YAML):
    return plain(parse_document(decode(data, path), path).root)


def edited(text, edit, path=YAML):
    data = read(text.encode(), path)
    edit(data)
    return rewrite(text.encode(), data, path).decode()


def test_typed_text_reaches_the_editor_as_typed():
    turn = read(SCRIPT.encode())[0]
    assert (turn["id"], turn["text"]) == ("01", "No")
    assert turn["expect"]["args"] == {"time": "19:00", "price": 7.5, "zip": "02134"}
    assert turn["expect"]["response_contains"] == ["7.50", "two"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\t\n"])
def test_an_edit_changes_only_its_own_bytes(encoding, ending):
    text = SCRIPT.replace("\n", ending).replace('"Quoted"\t', '"Quoted"')
    data = read(original := text.encode(encoding))
    assert rewrite(original, data, YAML) == original
    data[2]["text"] = "Café"
    assert rewrite(original, data, YAML) == text.replace("Quoted", "Café").encode(encoding)


def test_a_moved_turn_takes_its_comments_even_if_renamed():
    def edit(turns):
        turns.append(turns.pop(1))
        turns[2]["id"] = "last"

    moved = TWO.replace("id: two", "id: last")
    assert edited(SCRIPT, edit) == f"{HEADING}{ONE}\n{THREE}\n{moved}# The end\n"


def test_a_comment_follows_its_turn_to_the_top_and_back():
    text = "# Heading\n- id: a\n# About b\n- id: b\n- id: c\n"
    top = edited(text, lambda turns: turns.insert(0, turns.pop(1)))
    assert top == "# Heading\n\n# About b\n- id: b\n- id: a\n- id: c\n"
    assert edited(top, list.reverse).endswith("- id: a\n# About b\n- id: b\n")


def test_deleting_a_turn_spares_the_comments_that_are_not_its_own():
    text = "- id: a\n\n# Section\n\n# About b\n- id: b\n\n- id: c\n"
    saved = edited(text, lambda turns: turns.pop(1))
    assert "# Section" in saved
    assert "About b" not in saved


def test_editing_an_anchored_value_leaves_its_other_users_as_they_were():
    saved = edited(SCRIPT, lambda turns: turns[0]["expect"].update(tool="cancel"))
    assert [turn["expect"]["tool"] for turn in read(saved.encode())] == ["cancel", "book", "book"]
    assert "&usual" in saved


def test_a_key_that_was_merged_in_is_overridden_beside_the_merge():
    saved = edited(SCRIPT, lambda turns: turns[2]["expect"].update(tool="cancel"))
    assert saved.replace("    tool: cancel\n", "") == SCRIPT


def test_comments_in_brackets_follow_their_items():
    saved = edited(SCRIPT, lambda turns: turns[2]["expect"]["response_excludes"].reverse())
    assert "      never,\n      # above sorry\n      sorry,  # beside sorry\n" in saved


def test_a_list_of_turns_can_gain_a_name():
    data = {"name": "Mine", "turns": read(SCRIPT.encode())}
    saved = rewrite(SCRIPT.encode(), data, YAML).decode()
    assert saved == SCRIPT.replace(HEADING, f"{HEADING}name: Mine\nturns:\n")


@pytest.mark.parametrize("indent", [None, 2, 4, "\t"])
def test_json_stays_json_in_its_own_layout(indent):
    turns = [{"id": "a", "text": "One"}, {"id": "b", "expect": {"args": {"n": 1.5}}}]
    added = {"id": "c", "expect": {"tools": ["x"]}}
    saved = edited(json.dumps(turns, indent=indent) + "\n", lambda each: each.append(added), JSON)
    assert saved == json.dumps([*turns, added], indent=indent) + "\n"


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("\ud800", "half of a character"),
        (float("nan"), "number"),
        (json.loads("[" * 60 + "]" * 60), "nesting"),
        ("x" * 3_000_000, "2 MB"),
    ],
    ids=["surrogate", "nan", "deep", "large"],
)
def test_what_could_not_be_read_back_is_refused(value, cause):
    with pytest.raises(FileError, match=cause):
        rewrite(b"a: 1\n", {"a": value}, YAML)


TRICKY = ["19:00", "No", "01", "1.0", "null", "", " a", "a: b", "a #b", "“q”", "<<", "*a", "$1,250"]
TRICKY += ["a\nb\n", "a\n\n", "a \nb", "${args.x}", "- a", "---", "\x85", "😀", "2026-01-02", "..."]
TEXTS = st.sampled_from(TRICKY) | st.text(max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-999, 999) | st.floats(-1e20, 1e20) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=5,
)
SAMPLES = [
    (YAML, SCRIPT.encode()),
    (YAML, UNINDENTED.encode()),
    (YAML, (bundled("templates") / "dryrun.yaml").read_bytes()),
    (JSON, json.dumps(read(SCRIPT.encode()), indent=2).encode()),
]


def collections_in(value):
    if isinstance(value, dict | list):
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from collections_in(each)


def mutate(draw, root):
    target = draw(st.sampled_from(list(collections_in(root))))
    action = draw(st.sampled_from(["add", "replace", "delete", "move"])) if target else "add"
    if action == "add":
        if isinstance(target, list):
            target.insert(draw(st.integers(0, len(target))), draw(VALUES))
        else:
            target[draw(TEXTS)] = draw(VALUES)
        return
    key = draw(st.sampled_from(list(target if isinstance(target, dict) else range(len(target)))))
    if action == "replace":
        target[key] = draw(VALUES)
    elif action == "delete":
        del target[key]
    elif isinstance(target, list):
        target.insert(draw(st.integers(0, len(target) - 1)), target.pop(key))
    else:
        target[draw(TEXTS)] = target.pop(key)


@settings(max_examples=100)
@given(st.sampled_from(SAMPLES), st.data())
def test_any_edits_are_read_back_as_made(sample, data):
    path, original = sample
    wanted = read(original, path)
    for _ in range(data.draw(st.integers(1, 3))):
        mutate(data.draw, wanted)
    saved = rewrite(original, copy.deepcopy(wanted), path)
    back = read(saved, path)
    assert agrees(back, wanted)
    assert rewrite(saved, back, path) == saved


def agrees(back, wanted):
    """The editor is given a number or a boolean as text where text belongs."""
    if isinstance(wanted, dict):
        return back.keys() == wanted.keys() and all(agrees(back[k], wanted[k]) for k in wanted)
    if isinstance(wanted, list):
        return len(back) == len(wanted) and all(map(agrees, back, wanted))
    return same(back, wanted) or (not isinstance(wanted, str) and json.loads(back) == wanted)


@settings(max_examples=30)
@given(st.permutations(range(3)), st.lists(TEXTS, min_size=3, max_size=3))
def test_no_comment_is_lost_by_moving_and_rewording(order, texts):
    turns = read(SCRIPT.encode())
    wanted = [turns[index] | {"text": text} for index, text in zip(order, texts, strict=True)]
    saved = rewrite(SCRIPT.encode(), wanted, YAML).decode()
    assert saved.startswith(HEADING)
    assert "# above two\n- id: two\n" in saved
    assert "- id: 01   # beside one\n" in saved
    for comment in ["under one", "a block", "above sorry", "beside sorry", "The end"]:
        assert saved.count(f"# {comment}") == 1


@settings(max_examples=50)
@given(st.dictionaries(st.sampled_from(["a", "b"]), VALUES, min_size=1))
def test_a_new_file_is_read_back_as_given(wanted):
    assert same(read(rewrite(None, wanted, YAML)), wanted)
