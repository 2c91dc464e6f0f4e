from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parents[1]


def bundled(name: Literal["templates", "script", "alembic", "ui/dist"]) -> Path:
    """A data folder that ships inside the wheel, and sits at the top of a checkout."""
    packed = _PACKAGE / "_bundled"
    return (packed if packed.is_dir() else _PACKAGE.parents[1]) / name
