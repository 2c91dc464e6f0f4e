from decimal import Decimal

import pytest

from voxarena.language.quantities import Kind, find_quantities


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A table for six at half past seven.", [("number", "six"), ("time", "half past seven")]),
        ("It’s $12.50, or 15% off", [("price", "$12.50"), ("percent", "15%")]),
        ("Café on the twenty‑first", [("ordinal", "twenty‑first")]),
        ("Call (555) 123-4567 by 7 p.m.", [("code", "(555) 123-4567"), ("time", "7 p.m.")]),
        ("Your ID AB-123 is ready", [("code", "AB-123")]),
        ("It is -5°C", [("number", "-5")]),
        ("10-15 minutes", [("number", "10"), ("number", "15")]),
        ("two twelve-inch pizzas", [("number", "two"), ("number", "twelve")]),
        ("A 20-minute wait and 5GB", [("number", "20"), ("number", "5")]),
        ("a thirty second wait", [("number", "thirty"), ("ordinal", "second")]),
        ("2026-03-21T19:30:00", [("code", "2026-03-21"), ("time", "19:30:00")]),
        ("a table for two tonight", [("number", "two")]),
        ("Oh, hundreds of seconds. I am on point.", []),
        ("", []),
    ],
)
def test_kinds_and_places(text, expected):
    found = find_quantities(text)
    assert [(each.kind, each.text) for each in found] == expected
    assert all(text[each.start : each.end] == each.text for each in found)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("between two hundred and three hundred", ["200", "300"]),
        ("twenty and one", ["20", "1"]),
        ("two point oh five", ["2.05"]),
        ("one point five million", ["1500000"]),
        ("two and a half", ["2.5"]),
        ("a dozen", ["12"]),
        ("ten minus two", ["10", "2"]),
        ("five dollars and six dollars", ["5", "6"]),
        ("$5 $6", ["5", "6"]),
    ],
)
def test_values(text, values):
    assert [each.numbers for each in find_quantities(text)] == [(Decimal(v),) for v in values]


def test_ambiguous_speech_keeps_every_reading():
    (found,) = find_quantities("twelve fifty")
    assert found.kind is Kind.NUMBER
    assert found.numbers == (1250, Decimal("12.5"))
    assert found.times == (50, 12 * 60 + 50)


@pytest.mark.parametrize("unit", ["one ", "1", "1,", "1.", "A ", "A1-", "minus ", "hundred and "])
def test_endless_repetition_is_read_to_its_end(unit):
    text = unit * 1000 + " then $5"
    assert find_quantities(text)[-1].text == "$5"
