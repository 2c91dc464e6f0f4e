import pytest

from voxarena.language.matching import contains_phrase, matches_pattern, same_value

ALIKE = [
    ("36", "thirty-six"),
    ("21st", "twenty first"),
    ("19:00", "seven p.m."),
    ("$12.50", "twelve dollars fifty"),
    ("$12.50", "Twelve Dollars and fifty cents"),
    ("$12.50", "twelve fifty"),
    ("$12.50", "12.5"),
    ("$0.99", "ninety-nine cents"),
    ("$129.99", "one twenty-nine ninety-nine"),
    ("$1,500,000", "$1.5 million"),
    ("€8", "eight euros"),
    ("19:30", "half past seven"),
    ("19:30", "7:30 PM"),
    ("19:30", "7.30pm"),
    ("19:30", "seven thirty"),
    ("19:30", "seven-thirty in the evening"),
    ("19:30", "nineteen thirty"),
    ("19:30", "19:30:00"),
    ("19:05", "seven oh five P.M."),
    ("19:00", "7\u202fPM"),
    ("19:00", "seven o’clock"),
    ("12:00", "noon"),
    ("12 pm", "twelve noon"),
    ("00:00", "midnight"),
    ("12 a.m.", "midnight"),
    ("19:45", "quarter to eight"),
    ("11:45", "a quarter to noon"),
    ("12:45", "quarter to one"),
    ("19:40", "twenty to eight"),
    ("07:10", "ten past seven in the morning"),
    ("1,250", "1250"),
    ("1,250", "twelve fifty"),
    ("1,250", "one thousand two hundred and fifty"),
    ("105", "a hundred and five"),
    ("402", "four oh two"),
    ("2026", "twenty twenty-six"),
    ("10.5", "ten point five"),
    ("15%", "fifteen per cent"),
    ("-5", "minus five"),
    ("−5", "negative five"),
    ("-$20", "minus twenty dollars"),
    ("AB-123", "A B one two three"),
    ("AB-123", "a b one two three"),
    ("AB-123", "A, B, one, two, three"),
    ("AB-123", "A-B-1-2-3"),
    ("AB-123", "AB dash one twenty-three"),
    ("AB-123", "ab123"),
    ("AB-123", "ab 123"),
    ("X7K9", "X seven K nine"),
    ("12B", "twelve B"),
    ("007", "double oh seven"),
    ("4821", "4 8 2 1"),
    ("555-0123", "five five five, oh one two three"),
    ("(555) 123-4567", "5551234567"),
    ("555-123-4567", "five five five one two three four five six seven"),
    ("March 21", "march twenty-first"),
    ("20GB", "twenty GB"),
    ("crème brûlée", "CREME BRULEE"),
    ("café", "cafe\u0301"),
    ("we’re closed", "We're closed"),
    ("can’t", "can't"),
    ("gluten-free", "gluten free"),
    ("Wi‑Fi", "wifi"),
    ("fish & chips", "fish and chips"),
]
UNLIKE = [
    ("10", "110"),
    ("10", "10.5"),
    ("10", "10:30"),
    ("10", "10,000"),
    ("10", "ten thousand"),
    ("10", "-10"),
    ("ten", "minus ten"),
    ("ten", "tennis"),
    ("six", "sixty"),
    ("twenty", "twenty-one"),
    ("one", "twenty-one"),
    ("12", "twelve fifty"),
    ("50", "$12.50"),
    ("available", "unavailable"),
    ("19:00", "7 a.m."),
    ("19:00", "07:00"),
    ("19:00", "seven in the morning"),
    ("19:00", "seven people"),
    ("19:00", "seven thirty"),
    ("19:30", "$7.30"),
    ("7 am", "7 pm"),
    ("noon", "midnight"),
    ("20:00", "quarter to eight"),
    ("$10", "10%"),
    ("$10", "€10"),
    ("$10", "10 people"),
    ("$10", "10 pm"),
    ("$50", "fifty cents"),
    ("007", "7"),
    ("AB-123", "AB-1234"),
    ("AB-123", "AC-123"),
    ("AB-123", "AB-0123"),
    ("123", "AB-123"),
    ("555-0123", "555-0124"),
    ("1.2.3", "12.3"),
    ("9007199254740993", "9007199254740992"),
]


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_forms_of_one_value_match_both_ways(one, other):
    for phrase, said in [(one, other), (other, one)]:
        assert contains_phrase(f"Yes — that is “{said}”. Anything else?", phrase)
        assert contains_phrase(f"That would be {said} then.", phrase)
        assert same_value(phrase, said)


@pytest.mark.parametrize(("one", "other"), UNLIKE)
def test_different_values_do_not_match(one, other):
    assert not contains_phrase(f"That would be {other}.", one)
    assert not contains_phrase(f"That would be {one}.", other)
    assert not same_value(one, other)
    assert not same_value(other, one)


@pytest.mark.parametrize(
    ("text", "phrase", "found"),
    [
        ("We take reservations.", "reservation", True),
        ("A table for six people", "table for 6", True),
        ("A table for sixteen", "table for 6", False),
        ("A table for seven.", "19:00", False),
        ("See you at seven.", "19:00", True),
        ("See you at 7:30.", "19:30", True),
        ("We open 5–10 pm.", "17:00", True),
        ("We open from five to ten.", "9:55", False),
        ("We open from five to ten.", "five to ten", True),
        ("It takes five to ten days.", "10", True),
        ("From 11:00-22:00", "10 pm", True),
        ("Your PIN 1234 is set", "1234", True),
        ("Tables for 2, 4, 6 or 8", "4", True),
        ("Between 500-1000", "1000", True),
        ("- 5 apples", "5", True),
        ("Give me a second.", "2", False),
        ("It is ten dollars", "dollar", True),
        ("It is $10.", "10", True),
        ("It is $10.", "$", True),
        ("I can't do that", "I can do", False),
        ("The chef's special", "chef", True),
        ("Anything?", "?", True),
        ("Anything", "", False),
        ("", "yes", False),
    ],
)
def test_phrase_in_context(text, phrase, found):
    assert contains_phrase(text, phrase) is found


@pytest.mark.parametrize(
    ("expected", "actual", "same"),
    [
        (6, "six", True),
        ("6", 6.0, True),
        (1e21, "1000000000000000000000", True),
        (21, "21st", True),
        (-5, 5, False),
        (True, 1, False),
        (0, False, False),
        ("true", True, True),
        (None, "", False),
        (None, 0, False),
        ("01", 1, False),
        ("02134", 2134, False),
        ("19:30", "7:30", False),
        ("07:30", "7:30", True),
        ("19:00", 7, False),
        ("07:00", 7, False),
        ("Living Room", "living_room", True),
        ("main", "mains", False),
        ("C", "C++", False),
        ("<5", ">5", False),
        ("1 23", "12 3", False),
        ("1.10.1", "11.0.1", False),
        ("2026-01-11", "2026-11-01", False),
        ("2026-03-21T19:30", "2026-03-21 7:30 pm", True),
        ("2026-03-21T19:30", "2026-03-21T07:30", False),
        ("2026-03-21T22:30", "2026-03-21T10:30", False),
        ("a.b@example.com", "ab@example.com", False),
        ("", "?", False),
        ({"a": {"b": [1, "two"]}}, {"a": {"b": ["one", 2], "c": 3}, "d": 4}, True),
        ({"a": 1, "b": 2}, {"a": 1}, False),
        ({"a": None}, {}, True),
        ([1, 2], [2, 1], False),
        ([1], [1, 1], False),
        ([1], 1, False),
        ("{}", {}, False),
    ],
)
def test_arguments(expected, actual, same):
    assert same_value(expected, actual) is same


def test_pattern_ignores_case_and_typography():
    assert matches_pattern("Sorry, we’re CLOSED.", r"we're (closed|shut)")
    assert matches_pattern("we’re", "we’re")
    assert not matches_pattern("We are open", r"\bclosed\b")


def test_runaway_pattern_times_out():
    with pytest.raises(TimeoutError):
        matches_pattern("a" * 80 + "!", r"^(a|aa)+$", timeout_s=0.05)


def test_bad_pattern_is_named():
    with pytest.raises(ValueError, match="not a regular expression"):
        matches_pattern("text", "(")
