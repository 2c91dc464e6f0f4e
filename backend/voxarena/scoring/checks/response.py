from collections.abc import Callable, Iterator

from voxarena.core.check import Check, HeardTurn
from voxarena.core.manifest import CheckResult
from voxarena.language.matching import contains_phrase, matches_pattern

Rule = Callable[[str, list[str]], str | None]


def _quoted(phrases: list[str]) -> str:
    return ", ".join(f"“{phrase}”" for phrase in phrases)


def _contains_all(text: str, phrases: list[str]) -> str | None:
    missing = [phrase for phrase in phrases if not contains_phrase(text, phrase)]
    return f"The answer lacks {_quoted(missing)}." if missing else None


def _contains_any(text: str, phrases: list[str]) -> str | None:
    found = any(contains_phrase(text, phrase) for phrase in phrases)
    return None if found else f"The answer has none of {_quoted(phrases)}."


def _excludes(text: str, phrases: list[str]) -> str | None:
    found = [phrase for phrase in phrases if contains_phrase(text, phrase)]
    return f"The agent said {_quoted(found)}." if found else None


def _matches(text: str, patterns: list[str]) -> str | None:
    missing = [pattern for pattern in patterns if not matches_pattern(text, pattern)]
    return f"The answer does not match {_quoted(missing)}." if missing else None


WORDING_RULES: dict[str, Rule] = {
    "response_contains": _contains_all,
    "response_contains_any": _contains_any,
    "response_excludes": _excludes,
    "response_matches": _matches,
}


class ResponseWording(Check):
    def check(self, heard: HeardTurn) -> Iterator[CheckResult]:
        for name, rule in WORDING_RULES.items():
            if not (wanted := getattr(heard.turn.expect, name, None)):
                continue
            # What must not be said is no better for coming before the answer.
            text = heard.words.agent if rule is _excludes else heard.words.answer
            row = CheckResult(
                name=name, status="pass", expected=wanted, actual=text, at_ms=heard.moment_ms
            )
            if (
                rule is _excludes
                and heard.reply_ms is None
                and heard.turn.behavior.type == "silent"
            ):
                yield row
            elif heard.reply_ms is None or heard.answer_missing:
                yield row.but("fail", "There was no answer to check.")
            elif text is None:
                yield row.but("error", heard.words.problem)
            else:
                try:
                    reason = rule(text, wanted)
                except TimeoutError:
                    yield row.but("error", "The pattern took too long to match.")
                else:
                    yield row.but("fail", reason) if reason else row
