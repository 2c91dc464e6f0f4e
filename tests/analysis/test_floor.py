import pytest

from voxarena.analysis.floor import Floor
from voxarena.analysis.retell import turns_of
from voxarena.core.manifest import Speech
from voxarena.scoring.overlaps import find_overlaps


def floor_of(caller, agent, duration=60):
    """In seconds."""
    sides = ([(start * 1000, end * 1000) for start, end in side] for side in (caller, agent))
    return Floor(*sides, duration * 1000)


@pytest.mark.parametrize(
    ("caller", "agent", "last_text", "kinds"),
    [
        ([(0, 1), (2.5, 4)], [(5, 7)], None, "turn"),
        ([(0, 1), (5, 6)], [(7, 9)], None, "turn turn"),
        ([(0, 1), (1.3, 3)], [(1.1, 1.6), (4, 6)], None, "turn"),
        ([(0, 1), (3, 3.4)], [(2, 9)], "Mm-hm.", "turn backchannel"),
        ([(0, 1), (3, 3.4)], [(2, 9)], "No, stop!", "turn barge_in"),
        ([(0, 1), (3, 3.4)], [(2, 3.6), (5, 7)], None, "turn barge_in"),
        ([(0, 1), (3, 3.4), (4.2, 6)], [(2, 3.6), (7, 9)], None, "turn barge_in"),
        ([(0, 1), (3, 3.4), (5, 7)], [(2, 4.5), (8, 9)], None, "turn backchannel turn"),
        ([(0, 1), (3, 6)], [(2, 59)], None, "turn barge_in"),
        ([(0, 1), (5, 5.6)], [(2, 4)], None, "turn last_words"),
        ([(0, 1), (5, 5.6)], [(2, 4)], "Hello?", "turn turn"),
        ([(0, 1), (5, 8)], [(2, 4)], None, "turn turn"),
        ([(0, 1), (5, 8)], [(2, 4)], "That is all I needed, goodbye.", "turn last_words"),
        ([(0, 1), (55, 59)], [(2, 4)], None, "turn last_words"),
    ],
)
def test_what_each_remark_is(caller, agent, last_text, kinds):
    floor = floor_of(caller, agent)
    floor.remarks[-1].text = last_text
    assert floor.kinds() == kinds.split()


def test_a_delay_counts_from_the_start_of_the_whole_reply():
    floor = floor_of([(0, 1), (6, 8)], [(2, 3), (5, 6.3), (9, 10)])
    assert turns_of(floor, "call.wav")[1].behavior.delay_ms == 4_000


def test_an_overlap_names_who_came_in():
    speech = Speech(
        caller=[(0, 2_000), (4_000, 4_300), (4_600, 6_000)], agent=[(1_800, 4_700), (8_000, 9_000)]
    )
    assert [tuple(each.model_dump().values()) for each in find_overlaps(speech)] == [
        (1_800, 2_000, "agent", 200),
        (4_000, 4_700, "caller", 700),
    ]
