"""The judge's step, which follows scoring. Take it only while no call is being timed."""

import asyncio
from collections.abc import Callable

from voxarena.core.errors import UsageError
from voxarena.core.manifest import Manifest
from voxarena.core.rulings import Judging
from voxarena.core.workdir import RunFolder
from voxarena.scoring.judge.choice import NoJudge, choose_judge
from voxarena.scoring.judge.judge import Judge
from voxarena.scoring.judge.merge import with_rulings, without_judge
from voxarena.settings import Settings

_LOOK_S = 0.1


class JudgingStep:
    """Share one among the calls of a command, so that a judge that is down is waited for once."""

    def __init__(self, settings: Settings) -> None:
        self._judge: Judge | NoJudge | UsageError
        self._was_named = (settings.lookup("EVALUATION_PROVIDER")[0] or "").lower() != "auto"
        try:
            chosen = choose_judge(settings)
            self._judge = chosen if isinstance(chosen, NoJudge) else Judge(chosen)
        except UsageError as error:
            # The settings changed after they were checked, and the call is paid for.
            self._judge = error

    def will_ask(self, manifest: Manifest) -> bool:
        return isinstance(self._judge, Judge) and not self._why_not(manifest)

    def apply(
        self, manifest: Manifest, folder: RunFolder, stopped: Callable[[], bool] = lambda: False
    ) -> Manifest:
        """Blocks, and leaves the storing to the caller. Takes a manifest fresh from scoring."""
        judge = self._judge
        if isinstance(judge, NoJudge):
            return without_judge(manifest, judge.reason, warn=judge.is_surprising)
        if reason := self._why_not(manifest):
            return without_judge(manifest, reason)
        if isinstance(judge, UsageError):
            return with_rulings(manifest, [], Judging(status="failed", message=str(judge)), None)
        return asyncio.run(_until(stopped, judge, manifest, folder))

    def _why_not(self, manifest: Manifest) -> str | None:
        if manifest.status == "cancelled" or not manifest.metrics.measured_turns:
            return "The call was cancelled, or no turn of it finished."
        if manifest.spec.imported and not self._was_named:
            return "Real callers' words go only to a judge that EVALUATION_PROVIDER names."
        return None


async def _until(
    stopped: Callable[[], bool], judge: Judge, manifest: Manifest, folder: RunFolder
) -> Manifest:
    if stopped():
        interrupted = Judging(status="failed", message="The judge was interrupted.")
        return with_rulings(manifest, [], interrupted, 0.0)
    ruling = asyncio.create_task(judge.rule_on(manifest, folder.verdicts))
    while not (await asyncio.wait([ruling], timeout=_LOOK_S))[0]:
        if stopped():
            ruling.cancel()
    return ruling.result()
