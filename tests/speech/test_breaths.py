from hypothesis import given
from hypothesis import strategies as st

from voxarena.speech.breaths import split_into_breaths


def test_a_long_sentence_is_cut_at_its_comma():
    first, second = (
        "Please read me all of the main courses,",
        "with a full description of each one.",
    )
    assert split_into_breaths(f"{first} {second}") == [first, second]


@given(st.lists(st.sampled_from(["a", "word ", ", ", ". ", "\n", "x" * 90, "re-do "]), max_size=80))
def test_nothing_is_lost_and_no_piece_is_long(parts):
    breaths = split_into_breaths("".join(parts))
    assert "".join("".join(breaths).split()) == "".join("".join(parts).split())
    assert all(0 < len(breath) <= 70 for breath in breaths)
