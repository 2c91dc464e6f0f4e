"""Dependencies that few users need."""

from importlib.util import find_spec

from voxarena.core.errors import UsageError


def require_extra(extra: str, module: str) -> None:
    if find_spec(module) is None:
        raise UsageError(
            f"This needs VoxArena's {extra} extra, which is not installed. "
            f'In a clone of VoxArena, run: pip install ".[{extra}]"'
        )
