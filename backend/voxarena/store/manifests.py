"""The manifest in each run's folder. It is the truth, and the index is a copy."""

import json
from pathlib import Path

from pydantic import ValidationError

from voxarena.core.errors import FileError
from voxarena.core.manifest import MANIFEST_VERSION, Manifest
from voxarena.core.workdir import RunFolder, Workdir
from voxarena.store.atomic import write_atomically


def write_manifest(folder: RunFolder, manifest: Manifest) -> None:
    write_atomically(folder.manifest, manifest.model_dump_json(indent=2) + "\n")


def read_manifest(folder: RunFolder) -> Manifest:
    path = folder.manifest
    try:
        fields = json.loads(path.read_bytes())
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}") from error
    except json.JSONDecodeError as error:
        raise FileError(path, f"is damaged: {error.msg}", error.lineno) from error
    except (ValueError, RecursionError) as error:
        raise FileError(path, "is damaged: it cannot be read as JSON") from error
    _check_version(path, fields)
    try:
        return Manifest.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise FileError(path, f"is damaged at {where!r}: {first['msg']}") from None


def read_own_manifest(folder: RunFolder) -> Manifest:
    """As read_manifest, but a renamed copy of a run's folder is refused: it is the user's."""
    manifest = read_manifest(folder)
    if (manifest.provider, manifest.run_id) != (folder.path.parent.name, folder.path.name):
        home = f"results/{manifest.provider}/{manifest.run_id}"
        raise FileError(folder.manifest, f"belongs to a run whose folder is {home!r}")
    return manifest


def folders_with_manifest(workdir: Workdir) -> list[RunFolder]:
    return [RunFolder(path.parent) for path in sorted(workdir.results.glob("*/*/manifest.json"))]


def _check_version(path: Path, fields: object) -> None:
    if not isinstance(fields, dict):
        raise FileError(path, "is damaged: it is not a JSON object")
    version = fields.get("format_version")
    if version is None:
        raise FileError(path, "has no format_version: VoxArena 0.1's runs cannot be read")
    if isinstance(version, int) and version > MANIFEST_VERSION:
        raise FileError(
            path,
            f"was written by a newer VoxArena (format_version {version}; this one reads up to "
            f"{MANIFEST_VERSION}). Upgrade VoxArena",
        )
