import re

_BREAK = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St)\.)(?<!\bMrs\.)(?<!\.[a-z]\.)\s+|\s*\n\s*"
)
_CLAUSE_BREAK = re.compile(r"(?<=[,;:])\s+")
# Piper's time and memory grow with the length of what it is given.
_LONGEST_PIECE = re.compile(r"\S.{0,159}(?=\s|$)|\S{160}")
_QUICK_START_CHARS = 30


def split_sentences(text: str) -> list[str]:
    return _BREAK.split(text)


def split_for_speech(text: str, *, opening: bool) -> list[str]:
    """Pieces to synthesise in turn. A response opens with a short one, so that it starts soon."""
    pieces = split_sentences(text.strip())
    if opening and len(pieces[0]) > _QUICK_START_CHARS:
        pieces[:1] = _CLAUSE_BREAK.split(pieces[0], maxsplit=1)
    return [part for piece in pieces for part in _LONGEST_PIECE.findall(piece)]
