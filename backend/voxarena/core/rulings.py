"""What the judge said of a call."""

from typing import Literal

from voxarena.core.events import Tokens
from voxarena.core.model import Model

Criterion = Literal["hallucinations", "faithfulness", "tool_choice", "conciseness", "evaluation"]
Speaker = Literal["caller", "agent", "tool"]


class Quotation(Model):
    text: str
    """As the transcript has it."""
    speaker: Speaker
    at_ms: float
    """Estimated from its place among the speaker's words."""


class Ruling(Model):
    criterion: Criterion
    name: str
    """An evaluation's own, else the criterion."""
    scope: Literal["turn", "call"] = "turn"
    passed: bool
    advisory: bool
    """It is shown, and fails no turn."""
    reason: str
    quotations: list[Quotation]


class Judging(Model):
    status: Literal["ruled", "failed", "not_run"]
    message: str | None = None
    """Why it failed, or did not run."""
    provider: str | None = None
    model: str | None = None
    requests: int = 0
    cached_requests: int = 0
    """Answered from the run's earlier verdicts, at no cost."""
    tokens: Tokens | None = None
