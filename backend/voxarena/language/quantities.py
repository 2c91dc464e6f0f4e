"""Find the numbers, ordinals, prices, percentages, times and codes in English text."""

from dataclasses import replace

from voxarena.language.amounts import read_amount
from voxarena.language.clock_times import read_time
from voxarena.language.codes import read_code
from voxarena.language.quantity import Kind, Quantity
from voxarena.language.tokens import Tokens

__all__ = ["Kind", "Quantity", "find_quantities", "quantities_in"]


def find_quantities(text: str) -> list[Quantity]:
    """Every quantity, written or spoken, in order and without overlap."""
    return quantities_in(Tokens(text))


def quantities_in(tokens: Tokens) -> list[Quantity]:
    # Each reader looks a bounded way ahead, which keeps this linear.
    found = []
    at = 0
    while at < len(tokens):
        quantity = read_time(tokens, at) or read_code(tokens, at) or read_amount(tokens, at)
        if quantity:
            found.append(_placed(tokens, quantity))
        at = quantity.stop if quantity else at + 1
    return found


def _placed(tokens: Tokens, quantity: Quantity) -> Quantity:
    first = tokens[quantity.first]
    start, end = first.start, tokens[quantity.stop - 1].end
    is_negative = any(number < 0 for number in quantity.numbers)
    if is_negative and first.gap.endswith("-"):
        start -= 1
    if (
        first.gap.endswith("(")
        and ")" in tokens[quantity.first + 1].gap
        and quantity.stop > (quantity.first + 1)
    ):
        start -= 1
    if tokens.text[end - 2 : end + 1].lower() == ".m.":
        end += 1
    parts = tuple(_placed(tokens, part) for part in quantity.parts)
    return replace(quantity, text=tokens.text[start:end], start=start, end=end, parts=parts)
