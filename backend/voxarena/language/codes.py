"""Booking codes, phone numbers and digit strings: "AB-123", "A B one two three"."""

import re
from decimal import Decimal
from typing import NamedTuple

from voxarena.language.amounts import read_amount, read_groups
from voxarena.language.clock_times import read_time
from voxarena.language.quantity import Kind, Quantity
from voxarena.language.tokens import Tokens
from voxarena.language.vocabulary import CURRENCIES, PLURAL_UNITS, UNITS

_MOST_PIECES = 40
_ISO_DATE = re.compile(r"\d{4}-(0\d|1[0-2])-[0-3]\d")
_MOST_LETTERS_IN_A_ROW = 8
_DOTTED_PHONE = re.compile(r"(\d\.)?\d{3}\.\d{3}\.\d{4}")
_SAID_DASH = ("dash", "hyphen")


class _Piece(NamedTuple):
    spelling: str
    first: int
    stop: int
    gap: str
    spoken: bool = False

    @property
    def is_digits(self) -> bool:
        return self.spelling[0].isdecimal()


def read_code(tokens: Tokens, at: int) -> Quantity | None:
    pieces = _pieces(tokens, at)
    digits = [piece for piece in pieces if piece.is_digits]
    if not digits:
        return None
    stop, code = pieces[-1].stop, "".join(piece.spelling for piece in pieces)
    if len(pieces) == 1:
        # A version or an address such as 2.4.1, or more digits than any number has.
        is_code = read_amount(tokens, at) is None
        return Quantity(Kind.CODE, at, stop, code=code) if is_code else None
    if _ISO_DATE.fullmatch(tokens.text[tokens[at].start : tokens[stop - 1].end]):
        date = tuple(
            Quantity(Kind.NUMBER, p.first, p.stop, (Decimal(p.spelling),), is_day=p is pieces[2])
            for p in pieces
        )
        return Quantity(Kind.CODE, at, stop, code=code, parts=date)
    gaps = {piece.gap for piece in pieces[1:]}
    if len(digits) == len(pieces):
        sizes = [len(piece.spelling) for piece in pieces]
        is_phone = len(code) >= 7 and (len(pieces) > 2 or sizes == [3, 4] or code[0] == "0")
        is_spelt = len(pieces) > 2 and set(sizes) == {1}
        is_dictated = all(piece.spoken for piece in pieces)
        if not (is_phone or is_spelt or is_dictated):
            return None
        separable = ", " in gaps or len(pieces) == 2 or (gaps == {" "} and not is_spelt)
    else:
        # "PIN 1234" and "Plan B 20" may be a word and then a number.
        separable = gaps <= {" ", ", "} and len(digits) == 1 and len(pieces) == 2
    parts = [read_amount(tokens, piece.first) for piece in digits] if separable else []
    return Quantity(Kind.CODE, at, stop, code=code, parts=tuple(filter(None, parts)))


def _pieces(tokens: Tokens, at: int) -> list[_Piece]:
    pieces: list[_Piece] = []
    while len(pieces) < _MOST_PIECES:
        gap = tokens[at].gap
        if pieces and tokens.ahead(at) in _SAID_DASH:
            at, gap = at + 1, "-"
        piece = _digits(tokens, at, gap, pieces) or _letters(tokens, at, gap, pieces)
        if piece is None or (pieces and not _joins(pieces, piece)):
            break
        pieces.append(piece)
        at = piece.stop
        if len(pieces) > _MOST_LETTERS_IN_A_ROW and not any(each.is_digits for each in pieces):
            break
    return pieces


def _joins(pieces: list[_Piece], piece: _Piece) -> bool:
    last = pieces[-1]
    if piece.gap in ("", "-"):
        return True
    if piece.gap == " ":
        is_closed = len(pieces) > 1 and last.gap in ("", "-") and not pieces[0].is_digits
        return not (is_closed and last.is_digits)
    if piece.gap in (") ", ")", " ("):
        return last.is_digits and piece.is_digits and len(last.spelling) <= 4
    if piece.gap == ", ":
        # Commas stand for the pauses of spelling out.
        spelt = [len(each.spelling) == 1 or each.spoken for each in (last, piece)]
        return all(spelt) or (not last.is_digits and spelt[0] and len(pieces) > 1)
    return False


def _digits(tokens: Tokens, at: int, gap: str, before: list[_Piece]) -> _Piece | None:
    word = tokens[at].word
    if _DOTTED_PHONE.fullmatch(word):
        return _Piece(word.replace(".", ""), at, at + 1, gap)
    if word.count(".") > 1 or (word.isdecimal() and len(word) > 40):
        return _Piece(word, at, at + 1, gap)
    groups = read_groups(tokens, at)
    if not groups or not groups[0].whole or "," in word:
        return None
    if before and gap != "":
        amount = read_amount(tokens, at)
        if read_time(tokens, at) or (amount and amount.kind in (Kind.PRICE, Kind.PERCENT)):
            return None
        if gap != "-" and tokens.ahead(groups[-1].stop) in UNITS | PLURAL_UNITS:
            unit = tokens[groups[-1].stop].raw
            if len(unit) > 1:
                return None
    one_by_one = len(groups) > 1 and all(len(set(group.digits)) == 1 for group in groups)
    spelling = "".join(group.digits for group in groups)
    return _Piece(spelling, at, groups[-1].stop, gap, spoken=one_by_one)


def _letters(tokens: Tokens, at: int, gap: str, before: list[_Piece]) -> _Piece | None:
    token, following = tokens[at], tokens[at + 1]
    word = token.word
    if not (word.isascii() and word.isalpha()) or word in CURRENCIES:
        return None
    leads = following.gap == "" and following.word.isdecimal()
    if len(before) == 1 and before[0].is_digits and not leads:
        # "20 GB", "72F" and "20-minute" are measures; "12B" and "4 K nine" are codes.
        is_unit = word in UNITS or word in PLURAL_UNITS
        goes_on = len(word) == 1 and following.attached and bool(read_groups(tokens, at + 1))
        if (is_unit and not (goes_on and token.raw.isupper())) or (gap and len(word) > 1):
            return None
    if word in ("a", "i") and not leads and (gap or not before):
        is_spelt = following.gap in (" ", "-", ", ") and (
            (len(following.word) == 1 and following.raw.isalpha())
            and following.raw.isupper() == token.raw.isupper()
        )
        opens_digits = token.raw == "A" and (
            following.gap == "-" or len(read_groups(tokens, at + 1)) > 2 or bool(before)
        )
        if not (is_spelt or opens_digits):
            return None
    is_prefix = len(word) <= 3 and following.gap == "-" and following.word.isdecimal()
    is_capitals = token.raw.isupper() and len(word) <= 5
    if before and before[-1].is_digits and gap == " " and len(word) > 1 and not leads:
        return None
    if len(before) == 1 and len(before[0].spelling) > 1 and not before[0].is_digits and gap == " ":
        return None  # A label before the code: "ID AB-123".
    if leads or is_prefix or is_capitals or len(word) == 1 or (before and gap == ""):
        return _Piece(word, at, at + 1, gap)
    return None
