"""Finds users' files, however their names are cased."""

import os
import re
from contextlib import suppress
from pathlib import Path

from voxarena.catalog.document import suggest
from voxarena.catalog.parsing import read_document
from voxarena.catalog.shaping import text_of
from voxarena.catalog.text import read_bytes
from voxarena.core.errors import FileError, UsageError

SUFFIXES = (".yaml", ".yml", ".json")


def data_files(folder: Path) -> list[Path]:
    """Leaves out hidden files, and those that editors keep while a file is open."""
    try:
        paths = sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise FileError(folder, f"cannot be read: {error.strerror}") from error
    return [
        path
        for path in paths
        if path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~"))
    ]


def names_of(path: Path, key: str) -> list[str]:
    """The name that a file gives itself under `key`, if it can be read, then its file name."""
    try:
        document = read_document(path)
        node = document.root.entries.get(key)
        if node and not node.is_empty:
            return [text_of(document, node, key), path.stem]
    except FileError:
        # A broken file still answers to its name, or a built-in would silently run in its place.
        with suppress(FileError):
            line = rf"""^[ \t]{{0,4}}"?{key}"?: *["']?([\w.-]+)"""
            if named := re.search(line.encode(), read_bytes(path), re.MULTILINE):
                return [named[1].decode(), path.stem]
    return [path.stem]


def index(folders: list[Path], key: str) -> dict[str, Path]:
    """By name. A file in an earlier folder hides one of the same name in a later one."""
    found: dict[str, tuple[str, Path]] = {}
    for folder in folders:
        for path in data_files(folder):
            name = names_of(path, key)[0]
            found.setdefault(name.casefold(), (name, path))
    return dict(sorted(found.values()))


def locate(ref: str, folders: list[Path], key: str, noun: str) -> Path:
    """The file that a name or a path refers to."""
    if Path(ref).suffix.lower() in SUFFIXES or Path(ref).name != ref:
        given = Path(os.path.expanduser(ref))  # noqa: PTH111 (Path's raises on an unknown user)
        places = [given, folders[0].parent / given, folders[0] / given]
        return next((path for path in places if os.path.exists(path)), given)  # noqa: PTH110
    wanted = ref.strip().casefold()
    for folder in folders:
        names = {path: [n.casefold() for n in names_of(path, key)] for path in data_files(folder)}
        matches = [path for path in names if names[path][0] == wanted]
        matches = matches or [path for path in names if wanted in names[path]]
        # A copy that keeps its original's id is told apart by its file name.
        matches = [path for path in matches if path.stem.casefold() == wanted] or matches
        if len(matches) > 1:
            files = " and ".join(map(str, matches))
            raise UsageError(f"The {noun} {ref!r} is in more than one file: {files}. Keep one.")
        if matches:
            return matches[0]
    raise UsageError(f"Unknown {noun} {ref!r}; {suggest(ref, index(folders, key))}")
