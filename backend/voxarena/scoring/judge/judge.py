"""Puts a scored call before a text model."""

import asyncio
from collections import Counter
from dataclasses import replace
from pathlib import Path

from voxarena.core.events import Tokens
from voxarena.core.limits import MAX_JUDGED_CHARS
from voxarena.core.manifest import Manifest
from voxarena.core.rulings import Judging
from voxarena.llm.asking import Asker
from voxarena.llm.base_model import ModelError, TextModel
from voxarena.scoring.cost import cost_usd
from voxarena.scoring.judge.answers import Answers, Rulings, Unsound, rulings_in
from voxarena.scoring.judge.cache import CachedAnswers
from voxarena.scoring.judge.instructions import SECOND_TRY
from voxarena.scoring.judge.merge import with_rulings
from voxarena.scoring.judge.questions import Hearing, hearings_of


class Judge:
    """Once it is found to be out of reach, it fails the calls that follow without asking."""

    def __init__(self, model: TextModel) -> None:
        self.model = model
        self._outage: ModelError | None = None

    async def rule_on(self, manifest: Manifest, cache: Path) -> Manifest:
        """Takes a manifest fresh from scoring. A failure, or a cancellation, is recorded in it."""
        asker = Asker(self.model, float(self.model.settings.require("EVALUATION_TIMEOUT_S")))
        rulings: Rulings = []
        cached, failure = 0, None
        try:
            for hearing in hearings_of(manifest):
                kept = CachedAnswers(cache, self.model, hearing)
                found = kept.rulings()
                cached += found is not None
                rulings += found or await self._hear(hearing, asker, kept)
        except ModelError as error:
            failure = f"The judge failed: {error}"
            if error.kind not in ("bad_reply", "rejected"):
                self._outage = error
        except asyncio.CancelledError:
            failure = "The judge was interrupted."
        tokens = _total(asker.bill)
        judging = Judging(
            status="failed" if failure else "ruled",
            message=failure,
            provider=self.model.vendor,
            model=self.model.settings.redact(self.model.name),
            requests=len(asker.bill),
            cached_requests=cached,
            tokens=tokens,
        )
        cost = cost_usd(self.model.name, tokens) if tokens else None
        if not asker.bill:
            cost = 0.0
        return with_rulings(manifest, rulings, judging, None if cost is None else round(cost, 8))

    async def _hear(self, hearing: Hearing, asker: Asker, kept: CachedAnswers) -> Rulings:
        if self._outage:
            raise self._outage
        prompt = hearing.prompt
        if len(prompt.material) > MAX_JUDGED_CHARS:
            what = f"was not asked, since the call is over {MAX_JUDGED_CHARS:,} characters"
            raise self.model.failure("rejected", what)
        try:
            return self._believe(await asker.ask(prompt, Answers), hearing, kept)
        except Unsound as fault:
            # One slip among forty quotations should not cost a whole call.
            again = SECOND_TRY.format(fault=fault) + prompt.instructions
        try:
            answers = await asker.ask(replace(prompt, instructions=again), Answers)
            return self._believe(answers, hearing, kept)
        except Unsound as fault:
            raise self.model.failure("bad_reply", "was not believed", str(fault)) from None

    def _believe(self, answers: Answers, hearing: Hearing, kept: CachedAnswers) -> Rulings:
        for answer in answers.answers:
            answer.reason = self.model.settings.redact(answer.reason)
        rulings = rulings_in(answers, hearing)
        kept.keep(answers)
        return rulings


def _total(bill: list[Tokens | None]) -> Tokens | None:
    """Part of a bill is never given as the whole. No answer is free, so zero is no report."""
    if not bill or None in bill or Tokens() in bill:
        return None
    return Tokens(**sum((Counter(dict(each)) for each in filter(None, bill)), Counter()))
