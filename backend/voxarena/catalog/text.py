"""A user's file, as text."""

import json
import stat
from pathlib import Path

from voxarena.core.errors import FileError
from voxarena.core.limits import MAX_FILE_BYTES

TOO_LARGE = f"the file is over the limit of {MAX_FILE_BYTES >> 20} MB"


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
            raise FileError(path, f"this is {kind}, not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError as error:
        raise FileError(path, "no such file") from error
    except (OSError, ValueError) as error:
        raise FileError(path, f"cannot be read: {getattr(error, 'strerror', error)}") from error
    if len(data) > limit:
        raise FileError(path, f"the file is over the limit of {limit >> 20} MB")
    return data


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def decode(data: bytes, path: Path) -> str:
    """UTF-8, -16 or -32, as YAML and JSON allow. A code page could only be guessed at."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        cause = (
            f"the encoding is not UTF-8 or UTF-16 (byte 0x{error.object[error.start]:02X}), "
            "but perhaps Windows-1252; save the file as UTF-8"
        )
        raise FileError(path, cause, data.count(b"\n", 0, error.start) + 1) from error
