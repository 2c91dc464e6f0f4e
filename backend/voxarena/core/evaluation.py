from pydantic import Field

from voxarena.core.limits import MAX_TURN_CHARS
from voxarena.core.model import Model


class Evaluation(Model):
    """A requirement in plain language, for the judge to rule on."""

    name: str = Field(min_length=1, max_length=100)
    prompt: str = Field(min_length=1, max_length=MAX_TURN_CHARS)
