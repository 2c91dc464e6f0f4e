"""The judge that the settings come to, and a way to try it."""

from fastapi import APIRouter

from voxarena.core.errors import UsageError
from voxarena.core.model import Model
from voxarena.scoring.judge.choice import NoJudge, choose_judge
from voxarena.server.deps import WorkspaceDep
from voxarena.server.routers.providers import KeyTest

router = APIRouter(tags=["settings"])


class JudgeView(Model):
    provider: str | None = None
    model: str | None = None
    host: str | None = None
    """Where transcripts are sent."""
    why_none: str | None = None
    problem: str | None = None
    """Why the chosen judge cannot be used. It stops every launch."""


@router.get("/judge")
def get_judge(workspace: WorkspaceDep) -> JudgeView:
    redact = workspace.settings.redact
    try:
        judge = choose_judge(workspace.settings)
    except UsageError as error:
        return JudgeView(problem=redact(str(error)))
    if isinstance(judge, NoJudge):
        return JudgeView(why_none=judge.reason)
    return JudgeView(provider=judge.vendor, model=redact(judge.name), host=redact(judge.host))


@router.post("/judge/test")
def try_the_judge(workspace: WorkspaceDep) -> KeyTest:
    """Have it rule on a made-up turn with an invented claim. It is billed as one short request."""
    from voxarena.scoring.judge.trial import try_judge

    redact = workspace.settings.redact
    try:
        judge = choose_judge(workspace.settings)
    except UsageError as error:
        return KeyTest(ok=False, message=redact(str(error)))
    if isinstance(judge, NoJudge):
        return KeyTest(ok=False, message=f"No judge is set. {judge.reason}")
    fault = try_judge(judge)
    fine = f"{judge.name} caught the invented claim in a sample call, and quoted it."
    return KeyTest(ok=fault is None, message=redact(fault or fine))
