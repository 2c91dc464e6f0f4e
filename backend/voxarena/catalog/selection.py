"""Which template and which script a command uses."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from voxarena.catalog.document import Document
from voxarena.catalog.fit import warnings_for
from voxarena.catalog.folders import data_files
from voxarena.catalog.parsing import read_document
from voxarena.catalog.scripts import script_from
from voxarena.catalog.templates import load_template
from voxarena.core.errors import FileError, UsageError
from voxarena.core.script import Script
from voxarena.core.template import Template
from voxarena.core.workdir import Workdir


@dataclass(frozen=True)
class Job:
    template: Template
    script: Script
    warnings: list[str]

    def calls(self) -> list["Job"]:
        """One for each persona in each scenario, or else itself."""
        return [replace(self, script=script) for script in self.script.calls()]


def select_job(
    workdir: Workdir, template: str | None, script: Path | Document | None, active_template: str
) -> Job:
    """The script is the one named, else the named template's, else the workdir's own."""
    chosen = load_template(template or active_template, workdir)
    warnings: list[str] = []
    document: Document | None = None
    if isinstance(script, Document):
        document = script
    elif script is not None:
        document = read_document(_named_script(script, workdir, warnings))
    elif template:
        document = chosen.turns()
    if document is None and (own := _default_script(workdir.script, warnings)):
        document = read_document(own)
    document = document or chosen.turns()
    if document is None:
        raise UsageError(
            f"The template {chosen.template.id} has no turns, and there is no "
            f"{workdir.script / 'utterances.yaml'}. Name a script with --script."
        )
    turns = script_from(document)
    return Job(chosen.template, turns, warnings + warnings_for(document, turns, chosen.template))


def scripts_named(path: Path, workdir: Workdir) -> tuple[list[Path], list[str]]:
    """The file, or each script directly in the folder; and warnings of those left out."""
    try:
        path = next((each for each in (path, workdir.path / path) if each.exists()), path)
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}") from error
    if not path.is_dir():
        return [path], []
    warnings: list[str] = []
    default = _default_script(path, warnings)
    files = [
        file for file in data_files(path) if file.stem.casefold() != "utterances" or file == default
    ]
    if not files:
        raise FileError(path, "the folder holds no .yaml, .yml or .json script")
    return files, warnings


def all_scripts_named(paths: list[Path], workdir: Workdir) -> tuple[list[Path], list[str]]:
    """As scripts_named. A script that is named twice, or with its folder too, is called once."""
    found = [scripts_named(path, workdir) for path in paths]
    once = {os.path.realpath(file): file for files, _ in found for file in files}
    return list(once.values()), [warning for _, warnings in found for warning in warnings]


def list_scripts(workdir: Workdir) -> list[Path]:
    """Those in the workdir's script folder and the folders directly under it."""
    folders = [workdir.script, *sorted(workdir.script.glob("[!.]*/"))]
    return [path for folder in folders if folder.name != "audio" for path in data_files(folder)]


def _named_script(path: Path, workdir: Workdir, warnings: list[str]) -> Path:
    files, left_out = scripts_named(path, workdir)
    if len(files) > 1:
        names = ", ".join(file.name for file in files)
        raise FileError(path, f"the folder holds several scripts ({names}); name one")
    warnings += left_out
    return files[0]


def _default_script(folder: Path, warnings: list[str]) -> Path | None:
    files = [path for path in data_files(folder) if path.stem.casefold() == "utterances"]
    files.sort(key=lambda path: path.suffix.lower() == ".json")
    warnings += [f"{other}: not used, since {files[0].name} is beside it" for other in files[1:]]
    return files[0] if files else None
