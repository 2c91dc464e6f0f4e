import re
import unicodedata

_PUNCTUATION = re.compile(r"[\s().\-‐-―\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def phone_number(typed: str) -> str:
    """The E.164 form of a number as people write or paste it. Raises ValueError with advice."""
    text = unicodedata.normalize("NFKC", typed)
    number = _PUNCTUATION.sub("", text).lower().removeprefix("tel:")
    # Whether the zero of +44 (0)20 is dialled depends on the country.
    if "(0)" in text or not re.fullmatch(r"\+[1-9][0-9]{6,14}", number):
        raise ValueError('Give a number as dialled from abroad, in quotes: "+1 415 555 0100".')
    return number
