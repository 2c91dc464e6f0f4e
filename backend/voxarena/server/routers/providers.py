"""The installed providers, with all that a form needs to offer them."""

from contextlib import suppress

from fastapi import APIRouter
from pydantic import JsonValue

from voxarena.core.errors import UsageError
from voxarena.core.model import Model
from voxarena.core.provider import Capabilities
from voxarena.core.registry import PROVIDERS
from voxarena.server.deps import WorkspaceDep
from voxarena.server.paging import Paged, PagingDep
from voxarena.settings import Settings

router = APIRouter(tags=["providers"])


class ProviderView(Model):
    name: str
    label: str
    models: list[str]
    """Known models. Any other may be typed."""
    default_model: str | None
    """The one used when none is named."""
    model_setting: str | None
    key_setting: str | None
    key_set: bool
    """True too when it needs no key."""
    capabilities: Capabilities
    options_schema: dict[str, JsonValue]


@router.get("/providers")
def list_providers(workspace: WorkspaceDep, paging: PagingDep) -> Paged[ProviderView]:
    """One whose plugin cannot be imported is left out."""
    views = []
    for name in PROVIDERS.names():
        with suppress(UsageError):
            views.append(_view(name, workspace.settings))
    return paging.of(views)


def _view(name: str, settings: Settings) -> ProviderView:
    provider = PROVIDERS.load(name)
    info = provider.info
    chosen = settings.lookup(info.model_setting)[0] if info.model_setting else None
    return ProviderView(
        name=name,
        label=info.label,
        models=info.models,
        default_model=chosen or next(iter(info.models), None),
        model_setting=info.model_setting,
        key_setting=info.key_setting,
        key_set=not info.key_setting or settings.lookup(info.key_setting)[0] is not None,
        capabilities=info.capabilities,
        options_schema=provider.options_model.model_json_schema(),
    )
