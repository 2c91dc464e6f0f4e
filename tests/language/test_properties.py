"""Numbers are spelt here by code that shares nothing with the reader."""

from hypothesis import given, settings
from hypothesis import strategies as st

from voxarena.language.matching import contains_phrase, same_value
from voxarena.language.quantities import find_quantities
from voxarena.scoring.claims import Support

SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
WORDS = """hundred thousand million dozen point and a A I B oh o half quarter past to at minus first
second dollars cents percent pm a.m. o'clock noon tonight double dash hours total may $ % - : , .
( ) 0 00 07 7 12 30 99 1,250 .5 1.2.3 2026-03-21 ٣ ² ½ é ß İ""".split()  # noqa: SIM905

numbers = st.integers(0, 120) | st.integers(0, 10**4) | st.integers(0, 10**10)
soup = st.lists(
    st.tuples(st.sampled_from(WORDS + SMALL + TENS), st.sampled_from([" ", " ", "", "-", ", "])),
    max_size=10,
).map(lambda pairs: "".join(word + gap for word, gap in pairs))


def spell(number, british=False):
    if number < 20:
        return SMALL[number]
    if number < 100:
        return TENS[number // 10] + (f"-{SMALL[number % 10]}" if number % 10 else "")
    scales = [(10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred")]
    size, name = next(scale for scale in scales if number >= scale[0])
    head, rest = divmod(number, size)
    link = " and " if british and rest < 100 else " "
    return f"{spell(head, british)} {name}" + (link + spell(rest, british) if rest else "")


@given(numbers, st.booleans())
def test_a_number_matches_its_words(number, british):
    words = spell(number, british)
    assert contains_phrase(f"There are {words} left.", str(number))
    assert contains_phrase(f"There are {number:,} left.", words.upper())
    assert same_value(number, words)


@given(numbers, st.booleans(), st.data())
def test_no_part_or_neighbour_of_a_number_matches(number, british, data):
    near = [number + 1, number * 10, number // 10, number % 100, number // 1000, -number]
    other = data.draw(st.sampled_from([each for each in near if each != number]))
    for form in (spell(number, british), str(number), f"{number:,}"):
        assert not contains_phrase(f"There are {form} left.", str(other))
        assert not same_value(other, form)


@given(st.integers(0, 23), st.integers(0, 59))
def test_a_time_matches_only_its_own_half_of_the_day(hour, minute):
    minutes = "" if minute == 0 else f" {'oh ' * (minute < 10)}{spell(minute)}"
    said = f"{spell(hour % 12 or 12)}{minutes} {'a.m.' if hour < 12 else 'p.m.'}"
    assert contains_phrase(f"Come at {said}", f"{hour:02}:{minute:02}")
    assert same_value(f"{hour:02}:{minute:02}", said)
    assert not same_value(f"{(hour + 12) % 24:02}:{minute:02}", said)


@given(st.integers(1, 9999), st.integers(1, 99))
def test_a_price_matches_to_the_cent(dollars, cents):
    said = f"It is {spell(dollars)} dollars and {spell(cents)} cents."
    assert contains_phrase(said, f"${dollars:,}.{cents:02}")
    assert not contains_phrase(said, f"${dollars:,}.{cents - 1:02}")


@given(st.text("ABKXZ", min_size=1, max_size=3), st.text("0123456789", min_size=3, max_size=8))
def test_a_code_matches_when_spelt_out(letters, digits):
    said = " ".join([*letters, *(SMALL[int(digit)] for digit in digits)])
    assert contains_phrase(f"Your code is {said}.", f"{letters}-{digits}")
    assert not contains_phrase(f"Your code is {said}.", f"{letters}-{digits[:-1]}")


@settings(max_examples=500)
@given(soup | st.text())
def test_any_text_is_read_in_order_and_agrees_with_itself(text):
    end = 0
    for found in find_quantities(text):
        assert end <= found.start < found.end
        assert text[found.start : found.end] == found.text
        end = found.end
    assert contains_phrase(text, text) or not text.strip()
    support = Support(text, [])
    support.add_caller(text)
    support.add_tool_result({}, {"price": text})
    assert support.unsupported(text) == []
