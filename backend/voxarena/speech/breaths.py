"""Piper's time to first sound and its memory both grow with the length of what it is given."""

import math
import re
import textwrap

_LONGEST_CHARS = 70
_UP_TO_PUNCTUATION = re.compile(rf".{{1,{_LONGEST_CHARS}}}(?:$|(?<=[,;:.!?]) )")
_PUNCTUATION = re.compile(r"(?<=[,;:.!?]) ")


def split_into_breaths(text: str) -> list[str]:
    """Short pieces, cut at punctuation where there is any, else evenly between words."""
    rest, breaths = " ".join(text.split()), []
    while rest:
        if match := _UP_TO_PUNCTUATION.match(rest):
            breath = match[0]
        else:
            clause = _PUNCTUATION.split(rest, maxsplit=1)[0]
            even = len(clause) // math.ceil(len(clause) / _LONGEST_CHARS)
            breath = textwrap.wrap(clause, min(even + 8, _LONGEST_CHARS))[0]
        breaths.append(breath.strip())
        rest = rest[len(breath) :].lstrip()
    return breaths
