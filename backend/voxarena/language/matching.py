"""Compare what an agent said or sent with what a script expects."""

import regex

from voxarena.language.phrases import contains_phrase
from voxarena.language.tokens import plain_punctuation
from voxarena.language.values import same_value

__all__ = ["PATTERN_TIMEOUT_S", "contains_phrase", "matches_pattern", "same_value"]

PATTERN_TIMEOUT_S = 1.0


def matches_pattern(text: str, pattern: str, timeout_s: float = PATTERN_TIMEOUT_S) -> bool:
    """Search in any letter case, in the text as it is and with plain punctuation.

    Raises TimeoutError if a search outlasts `timeout_s`, and ValueError for a bad pattern.
    """
    try:
        compiled = regex.compile(pattern, regex.IGNORECASE)
    except regex.error as error:
        raise ValueError(f"{pattern!r} is not a regular expression: {error}") from error
    forms = dict.fromkeys([text, plain_punctuation(text)])
    return any(compiled.search(form, timeout=timeout_s) for form in forms)
