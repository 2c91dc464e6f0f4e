"""A workdir's .env. No message quotes a line of it, since any line may hold a secret."""

import json
import re
import sys
from io import StringIO
from pathlib import Path

from dotenv.main import resolve_variables
from dotenv.parser import parse_stream

from voxarena.core.errors import FileError
from voxarena.core.limits import MAX_FILE_BYTES
from voxarena.settings import ENVIRONMENT_ONLY, KNOWN

_OUR_KEY = re.compile(rf"\b(?:{'|'.join(KNOWN)})\b", re.IGNORECASE)
_NAME = re.compile(r"[\w.-]+", re.ASCII)
_SWALLOWED_LINE = re.compile(rf"\n\s*(?:export\s+)?({_OUR_KEY.pattern})\s*=", re.IGNORECASE)
_TYPOGRAPHIC_QUOTES = tuple("“”„‘’«")


def read_env_file(path: Path) -> dict[str, str]:
    pairs: list[tuple[str, str]] = []
    for binding in parse_stream(StringIO(_read_text(path), newline=None)):
        typed, key, value = binding.original.string, binding.key, binding.value
        if key is None and not binding.error:
            continue
        line = binding.original.line + typed[: -len(typed.lstrip())].count("\n")
        if key is None or value is None or not _NAME.fullmatch(key):
            # The file is often shared with other programs, whose lines are not ours to refuse.
            if ours := _OUR_KEY.search(typed):
                name = ours[0].upper()
                raise FileError(path, f"write {name}=VALUE, and close any quotation marks", line)
            continue
        if swallowed := _SWALLOWED_LINE.search(value):
            cause = f"a quotation mark is left open, and takes in {swallowed[1].upper()}"
            raise FileError(path, cause, line)
        if key.upper() in KNOWN:
            key = key.upper()
            if fault := _fault_in(value):
                raise FileError(path, f"{key} {fault}", line)
            if key in ENVIRONMENT_ONLY and value:
                print(f"{path}:{line}: {key} is read only from the environment", file=sys.stderr)
        # `KEY=  # note` is an empty value to a shell, and a note to the parser.
        pairs.append((key, "" if re.match(r"[^=]*=\s+#", typed) else value))
    return {key: value or "" for key, value in resolve_variables(pairs, override=True).items()}


def _fault_in(value: str) -> str | None:
    if "\N{REPLACEMENT CHARACTER}" in value:
        return "is not Unicode text. Save the file as UTF-8"
    if value.startswith(_TYPOGRAPHIC_QUOTES):
        return 'is in typographic quotation marks. Use straight ones (") or none'
    return None


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        # A folder of this name is somebody's virtual environment.
        if isinstance(error, FileNotFoundError) or path.is_dir():
            return ""
        raise FileError(path, f"cannot be read: {error.strerror}") from error
    if len(data) > MAX_FILE_BYTES:
        raise FileError(path, f"is larger than {MAX_FILE_BYTES // 2**20} MB")
    text = data.decode(json.detect_encoding(data), errors="replace")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError(path, "mixes encodings, or is not text. Save it as UTF-8", line)
    return text
