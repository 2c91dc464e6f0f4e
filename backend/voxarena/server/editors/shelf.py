"""Which files the panel may read and write: the workdir's own, and the built-in ones."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from voxarena.catalog.document import Document
from voxarena.catalog.folders import SUFFIXES, data_files, names_of
from voxarena.catalog.parsing import read_document
from voxarena.catalog.selection import list_scripts
from voxarena.catalog.shaping import text_of
from voxarena.catalog.templates import TemplateFile, template_from
from voxarena.catalog.validation import Kind
from voxarena.core.bundled import bundled
from voxarena.core.errors import FileError, UsageError
from voxarena.core.workdir import Workdir
from voxarena.server.paths import inside_workdir

NAME_KEYS: dict[Kind, str] = {"script": "name", "template": "id", "agent": "name"}


@dataclass(frozen=True)
class Shelf:
    """The files of one kind. A `file` is a path within their folder, with forward slashes."""

    workdir: Workdir
    kind: Kind

    @property
    def folder(self) -> Path:
        workdir = self.workdir
        folders = {"script": workdir.script, "template": workdir.templates, "agent": workdir.agents}
        return folders[self.kind]

    def own(self, file: str) -> Path:
        """Where the workdir keeps it, or would."""
        *folders, name = parts = file.split("/")
        may_nest = self.kind == "script" and folders != ["audio"]
        if (
            len(folders) > may_nest
            or "\\" in file
            or any(not part or part.startswith((".", "~")) for part in parts)
            or Path(name).suffix.lower() not in SUFFIXES
        ):
            raise UsageError(f"{file!r} is not a YAML or JSON file in {self.folder.name}/.")
        return inside_workdir(self.workdir, f"{self.folder.name}/{file}")

    def source(self, file: str) -> Path:
        """The workdir's file, else the built-in one of that name. It may be neither."""
        own = self.own(file)
        if os.path.lexists(own):
            return own
        return next((path for path in self.built_ins() if path.name == file), own)

    def built_ins(self) -> list[Path]:
        if self.kind == "script":
            return []
        return data_files(bundled("templates") / ("agents" if self.kind == "agent" else ""))

    def own_files(self) -> list[Path]:
        """Leaves out links that lead out of the workdir."""
        found = []
        for path in (
            list_scripts(self.workdir) if self.kind == "script" else data_files(self.folder)
        ):
            with suppress(UsageError):
                found.append(self.own(self.file_of(path)))
        return found

    def named(self) -> list[tuple[str, Path]]:
        """A built-in is hidden by a file of the workdir that answers to its name."""
        key = NAME_KEYS[self.kind]
        own = {path: names_of(path, key) for path in self.own_files()}
        taken = {name.casefold() for names in own.values() for name in names}
        built_ins = [(path.stem, path) for path in self.built_ins() if path.stem not in taken]
        return sorted([(names[0], path) for path, names in own.items()] + built_ins)

    def file_of(self, path: Path) -> str:
        return path.name if self.is_built_in(path) else path.relative_to(self.folder).as_posix()

    def is_built_in(self, path: Path) -> bool:
        return not path.is_relative_to(self.folder)


def beside(workdir: Workdir, file: Path, link: str) -> Path:
    """Where a path that is written in one of the workdir's files leads."""
    link = link.replace("\\", "/")
    if PureWindowsPath(link).anchor or not link.isprintable():
        raise UsageError(f"{link!r} is not a relative path inside the workdir.")
    # As the system would follow it: a `..` after a link leaves from the link's target.
    real = Path(os.path.realpath(file.parent / link))
    root = Path(os.path.realpath(workdir.path))
    if not real.is_relative_to(root):
        raise UsageError(f"{link!r} is not a path inside the workdir.")
    return inside_workdir(workdir, real.relative_to(root))


def turns_of(workdir: Workdir, template: TemplateFile) -> Document | None:
    """`TemplateFile.turns`, which here follows no link out of the workdir."""
    document = template.document
    link = document.root.entries.get("script")
    built_in = document.path in Shelf(workdir, "template").built_ins()
    if link and not link.is_empty and document.path and not built_in:
        try:
            target = beside(workdir, document.path, text_of(document, link, "script"))
        except UsageError as error:
            raise document.error(link, f"script: {error}") from error
        if target.suffix.lower() not in SUFFIXES:
            raise document.error(link, "script: name a YAML or JSON file")
        if not os.path.isfile(target):  # noqa: PTH113 (Path's raises where it may not look)
            raise document.error(link, f"there is no {target.relative_to(workdir.path).as_posix()}")
        if not document.path.parent.exists():
            # No path leads through a folder that the first save has yet to make.
            return read_document(target)
    return template.turns()


def open_template(workdir: Workdir, name: str) -> TemplateFile:
    """By id. Its handlers' files are left unread."""
    for known, path in Shelf(workdir, "template").named():
        if name.strip().casefold() in (known.casefold(), path.stem.casefold()):
            return template_from(read_document(path), read_handlers=False)
    raise UsageError(f"There is no template {name!r}.")


def described(workdir: Workdir, error: UsageError) -> str:
    """With the file's path as the user knows it."""
    if isinstance(error, FileError):
        return str(error).replace(f"{workdir.path}{os.sep}", "")
    return str(error)
