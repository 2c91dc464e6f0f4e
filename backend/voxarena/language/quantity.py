"""A value found in text, with everything that its words could mean."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum


class Kind(StrEnum):
    NUMBER = "number"
    ORDINAL = "ordinal"
    PRICE = "price"
    PERCENT = "percent"
    TIME = "time"
    CODE = "code"


@dataclass(frozen=True, slots=True)
class Quantity:
    """Speech is ambiguous: "twelve fifty" has two `numbers`, two `times` and a `code`."""

    kind: Kind
    first: int
    stop: int
    """It covers the tokens from `first` up to `stop`."""
    numbers: tuple[Decimal, ...] = ()
    times: tuple[int, ...] = ()
    """Minutes after midnight: two where the half of the day was not said."""
    code: str = ""
    """Its letters and digits, in lower case."""
    currency: str = ""
    parts: tuple["Quantity", ...] = ()
    """What it holds if it is several values after all, as "500-1000" may be."""
    counts: str = ""
    """The word that it counts or measures: "people" in "six people"."""
    is_day: bool = False
    """It reads as a day of the month, for which "21" and "21st" are alike."""
    text: str = ""
    start: int = 0
    end: int = 0
    """`text` is the original from `start` up to `end`."""

    def could_be(self, other: "Quantity") -> bool:
        """Whether the two have a meaning in common."""
        if self.code and self.code == other.code:
            return True
        kinds = {self.kind, other.kind}
        if Kind.TIME in kinds and self.times and other.times:
            return not set(self.times).isdisjoint(other.times)
        if set(self.numbers).isdisjoint(other.numbers):
            return False
        if self.kind is other.kind:
            return len({self.currency, other.currency} - {""}) < 2
        if Kind.ORDINAL in kinds:
            return Kind.NUMBER in kinds and (self.is_day or other.is_day)
        plain = self if self.kind is Kind.NUMBER else other
        return plain.kind is Kind.NUMBER and not plain.counts
