"""The models that the local agent needs. Asking loads none of them, and needs no network."""

from voxarena.providers.cascade.keyless import ENCODER
from voxarena.providers.cascade.lineup import downloads_of
from voxarena.providers.local.options import LocalOptions
from voxarena.speech.models import Download


def missing_models(options: LocalOptions | None = None) -> list[Download]:
    options = options or LocalOptions()
    needed = downloads_of(options.as_cascade())
    if options.base_url:
        needed.remove(ENCODER)
    return [model for model in needed if not model.is_cached]
