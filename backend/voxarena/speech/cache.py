"""The user's cache folder, which holds converted models and rendered speech."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from voxarena.core.errors import UsageError


def cache_folder(name: str) -> Path:
    return user_cache_path("voxarena", appauthor=False) / name


@contextmanager
def building(target: Path) -> Iterator[Path]:
    """A path to write a file or folder to. It becomes `target` only once it is whole."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".partial-", dir=target.parent) as scratch:
            draft = Path(scratch) / target.name
            yield draft
            # Another process may have finished the same folder first.
            if not target.is_dir():
                try:
                    draft.replace(target)
                except OSError:
                    if not target.exists():
                        raise
    except OSError as error:
        raise UsageError(f"Cannot write to the cache at {target.parent}: {error}") from error
