"""A workdir, opened: its store, and the settings that apply in it."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from voxarena.core.errors import FileError
from voxarena.core.workdir import Workdir
from voxarena.settings import Settings
from voxarena.store.env_file import read_env_file
from voxarena.store.store import Store


@dataclass(frozen=True)
class Workspace:
    workdir: Workdir
    store: Store
    settings: Settings

    def refreshed(self) -> "Workspace":
        """The same store, with the settings as they are now."""
        return _with_settings(self.store)

    def with_setting(self, key: str, value: str) -> "Workspace":
        """For a flag, which outranks every other source."""
        environment = {**self.settings.environment, key: value}
        return replace(self, settings=replace(self.settings, environment=environment))


def open_workspace(path: Path | None) -> Workspace:
    """The folder named, else BASE_DIR, else the current one. Nothing is created until a write."""
    if named := path or Settings().get("BASE_DIR"):
        return _open(Path(named))
    here = _open(Path())
    # One hop only: the BASE_DIR of the folder that this leads to is not followed.
    base = here.settings.get("BASE_DIR")
    return _open(Path(base)) if base else here


def _open(path: Path) -> Workspace:
    try:
        workdir = Workdir(Path(os.path.abspath(os.path.expanduser(path))))  # noqa: PTH100, PTH111
        if workdir.path.exists() and not workdir.path.is_dir():
            raise FileError(path, "is a file, and the workdir must be a folder")
    except OSError as error:
        raise FileError(path, f"cannot be the workdir: {error.strerror}") from error
    return _with_settings(Store(workdir))


def _with_settings(store: Store) -> Workspace:
    workdir = store.workdir
    saved = store.settings.load()
    settings = Settings(
        saved=saved.values, unreadable=saved.unreadable, env_file=read_env_file(workdir.env_file)
    )
    return Workspace(workdir, store, settings)
