"""Which folders `clean --all` may remove, and their removal."""

import shutil
from contextlib import suppress

from voxarena.core.errors import FileError
from voxarena.core.workdir import RunFolder
from voxarena.store.manifests import folders_with_manifest, read_own_manifest
from voxarena.store.store import Store


def own_folders(store: Store) -> list[RunFolder]:
    """Only a readable manifest that names its folder proves it ours. Links are never followed."""
    own = []
    for folder in folders_with_manifest(store.workdir):
        if folder.path.is_symlink() or folder.path.parent.is_symlink():
            continue
        with suppress(FileError):
            read_own_manifest(folder)
            own.append(folder)
    return own


def bytes_in(folder: RunFolder) -> int:
    total = 0
    for path in folder.path.rglob("*"):
        with suppress(FileNotFoundError):
            total += path.lstat().st_size
    return total


def remove_folder(folder: RunFolder) -> None:
    try:
        # The manifest goes last, so that a removal that was cut short can be run again.
        for path in sorted(folder.path.iterdir(), key=lambda path: path == folder.manifest):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        folder.path.rmdir()
    except FileNotFoundError:
        return
    except OSError as error:
        raise FileError(folder.path, f"cannot be removed: {error.strerror}") from error
