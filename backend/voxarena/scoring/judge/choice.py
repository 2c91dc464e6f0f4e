"""Which judge the settings name."""

from dataclasses import dataclass

from voxarena.core.errors import UsageError
from voxarena.core.script import Script
from voxarena.llm.base_model import TextModel
from voxarena.llm.vendors import VENDORS, text_model, why_not_unasked
from voxarena.settings import Settings


@dataclass(frozen=True)
class NoJudge:
    reason: str
    is_surprising: bool = False
    """There is a key, so the user may be counting on a judge."""


def choose_judge(settings: Settings) -> TextModel | NoJudge:
    """Raises UsageError if the one that is chosen cannot be used."""
    chosen = settings.require("EVALUATION_PROVIDER")
    if chosen == "none":
        return NoJudge("EVALUATION_PROVIDER is none.")
    if chosen != "auto":
        return _model_of(chosen, settings)
    keyed = [name for name, kind in VENDORS.items() if settings.get(kind.key_setting)]
    if not keyed:
        return NoJudge("Neither GOOGLE_API_KEY nor OPENAI_API_KEY is set.")
    if (model := settings.get("EVALUATION_MODEL")) and "gemini" not in model.lower():
        keyed.sort(key="gemini".__eq__)
    doubts = {vendor: why_not_unasked(vendor, settings) for vendor in keyed}
    if usable := [vendor for vendor in keyed if not doubts[vendor]]:
        return _model_of(usable[0], settings)
    why = "; ".join(filter(None, doubts.values()))
    return NoJudge(f"{why}. Set EVALUATION_PROVIDER to choose a judge, or to none.", True)


def check_judge(script: Script, settings: Settings) -> None:
    """Before the call: raises UsageError if it could not be judged as asked."""
    judge = choose_judge(settings)
    asked = [*script.evaluations, *(each for turn in script.turns for each in turn.evaluations)]
    if asked and isinstance(judge, NoJudge):
        raise UsageError(
            f"The script's evaluation {asked[0].name!r} needs a judge, and none is set. "
            + judge.reason
        )


def _model_of(vendor: str, settings: Settings) -> TextModel:
    try:
        settings.require("EVALUATION_TIMEOUT_S")
        name = settings.get(f"{vendor.upper()}_EVAL_MODEL") or settings.get("EVALUATION_MODEL")
        return text_model(vendor, name, settings)
    except UsageError as error:
        raise UsageError(f"The judge ({vendor}) cannot be used. {error}") from None
