"""A call as the lines that the judge reads, and the place of a quotation among them."""

import json
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from voxarena.core.events import Span
from voxarena.core.manifest import Manifest, ToolCall, TurnResult
from voxarena.core.rulings import Quotation, Speaker

# A figure is one word with its sign and separators, and so is each character of a script that
# has no spaces.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_WORD = regex.compile(
    rf"{_UNSPACED}|(?:(?<!\w)-(?=\d))?(?:(?!{_UNSPACED})\w|(?<=\d)[.,:](?=\d)|(?<=\w)['’](?=\w))+"
)
_UNKNOWN_WORDS = "(speech with no transcript)"


@dataclass(frozen=True)
class Line:
    speaker: Speaker
    text: str
    spans: Sequence[Span]

    def quotation(self, quoted: str) -> Quotation | None:
        """Whole words, in a row. Letter case and punctuation may differ."""
        words = list(_WORD.finditer(self.text))
        said = [_plain(word[0]) for word in words]
        wanted = [_plain(word) for word in _WORD.findall(quoted)]
        for first in range(len(said) if wanted else 0):
            if said[first : first + len(wanted)] == wanted:
                start, end = words[first].start(), words[first + len(wanted) - 1].end()
                start -= start > 0 and unicodedata.category(self.text[start - 1]) == "Sc"
                end += self.text[end : end + 1] == "%"
                at_ms = round(self._moment(start / len(self.text)), 1)
                return Quotation(text=self.text[start:end], speaker=self.speaker, at_ms=at_ms)
        return None

    def _moment(self, share: float) -> float:
        left_ms = share * sum(end - start for start, end in self.spans)
        for start, end in self.spans:
            if left_ms <= end - start:
                return start + left_ms
            left_ms -= end - start
        return self.spans[-1][1]


def find_quotation(quoted: str, lines: Iterable[Line]) -> Quotation | None:
    return next(filter(None, (line.quotation(quoted) for line in lines)), None)


def opening_lines(manifest: Manifest) -> list[Line]:
    lines = [_tool_line(call) for call in manifest.opening_tool_calls]
    if greeting := manifest.greeting:
        lines.append(Line("agent", greeting.transcript or _UNKNOWN_WORDS, [greeting.span]))
    return lines


def lines_of(turn: TurnResult, manifest: Manifest) -> list[Line]:
    start_ms = turn.start_ms or 0
    noise = f"({turn.behavior})" if turn.behavior in ("cough", "silent") else _UNKNOWN_WORDS
    asked = turn.text_input or turn.transcript_input or noise
    lines = [Line("caller", asked, [(start_ms, turn.caller_end_ms or start_ms)])]
    lines += map(_tool_line, turn.tool_calls)
    if turn.transcript_output or turn.status == "answered":
        since_ms = start_ms if turn.reply_start_ms is None else turn.reply_start_ms
        # The manifest's spans are rounded.
        spans = [s for s in manifest.speech.agent if since_ms - 1 <= s[0] < (turn.end_ms or 0)]
        said = turn.transcript_output or _UNKNOWN_WORDS
        lines.append(Line("agent", said, spans or [(since_ms, since_ms)]))
    return lines


def _tool_line(call: ToolCall) -> Line:
    args = call.malformed_args or json.dumps(call.args, ensure_ascii=False)
    result = json.dumps(call.result, ensure_ascii=False)
    outcome = "never returned" if call.returned_ms is None else f"returned {result}"
    return Line("tool", f"{call.name}({args}) {outcome}", [(call.called_ms, call.called_ms)])


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold().replace("’", "'")
