from pydantic import JsonValue

from voxarena.core.agent import Brief
from voxarena.core.errors import UsageError
from voxarena.providers.cascade.adapter import CascadeAdapter
from voxarena.providers.cascade.base_brain import Brain
from voxarena.providers.cascade.lineup import Lineup, brain_of, line_up
from voxarena.providers.cascade.options import EMBEDDING_MODEL, CascadeOptions
from voxarena.providers.local.downloads import missing_models
from voxarena.providers.local.options import LocalOptions
from voxarena.settings import Settings

_KEY = "LOCAL_LLM_API_KEY"


class LocalAdapter(CascadeAdapter):
    info = CascadeAdapter.info.model_copy(
        update={"label": "Local", "optional_key_settings": [_KEY]}
    )
    options_model = LocalOptions

    @classmethod
    def cascade_options(cls, options: dict[str, JsonValue]) -> CascadeOptions:
        return LocalOptions.model_validate(options).as_cascade()

    @classmethod
    def line_up(cls, brief: Brief, settings: Settings) -> Lineup:
        options = cls.cascade_options(brief.options)
        return line_up(brief, options, settings, lambda told: local_brain(told, settings))

    @classmethod
    def missing_models(cls, options: dict[str, JsonValue]) -> list[str]:
        return [model.name for model in missing_models(LocalOptions.model_validate(options))]


def local_brain(brief: Brief, settings: Settings) -> Brain:
    options = LocalOptions.model_validate(brief.options)
    if options.base_url:
        if brief.model == EMBEDDING_MODEL:
            raise UsageError("With base_url, set `model` to a text model on that server.")
        from voxarena.providers.local.chat_brain import ChatBrain

        return ChatBrain(brief, options, settings.get(_KEY))
    if brief.model != EMBEDDING_MODEL:
        raise UsageError(
            f"The local agent's own model is {EMBEDDING_MODEL!r}. To use {brief.model!r}, set "
            "base_url in an agent file to the OpenAI-compatible server that runs it."
        )
    return brain_of(brief, options.as_cascade(), settings)
