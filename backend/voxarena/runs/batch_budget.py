"""Keeps a batch within `--max-cost-usd`. A call's cost is known only once it is over."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

from voxarena.core.errors import UsageError
from voxarena.core.events import Tokens
from voxarena.core.manifest import Manifest
from voxarena.core.spec import RunSpec
from voxarena.scoring.cost import cost_usd, price_list
from voxarena.scoring.judge.choice import NoJudge, choose_judge
from voxarena.settings import Settings


def check_priced(specs: Iterable[RunSpec]) -> Iterator[str]:
    """Refuses a model with no price. Gives a warning for each agent that runs on this machine."""
    for spec in specs:
        agent = spec.agent
        model = (agent.model or "").removeprefix("models/")
        if spec.capabilities.computes_locally:
            yield f"{agent.name} has no price, so --max-cost-usd does not count its calls."
        elif not spec.capabilities.list_priced or model not in price_list().models:
            raise UsageError(
                f"--max-cost-usd cannot be kept: the model {agent.model} is unpriced, so its "
                f"calls cannot be budgeted. Priced models: {', '.join(price_list().models)}."
            )


def unpriced_judge(settings: Settings) -> Iterator[str]:
    """Only a warning, since a judge on one's own server costs nothing."""
    judge = choose_judge(settings)
    if not isinstance(judge, NoJudge) and cost_usd(judge.name, Tokens()) is None:
        name = settings.redact(judge.name)
        yield f"The judge {name} has no price, so --max-cost-usd does not count it."


class Budget:
    def __init__(self, limit_usd: float) -> None:
        self.limit_usd = limit_usd
        self.spent_usd = 0.0
        self._per_turn: dict[int, list[float]] = defaultdict(list)
        self._per_call: dict[tuple[int, Path | None, str | None], list[float]] = defaultdict(list)
        self._unpriced: str | None = None

    def add(self, manifest: Manifest) -> None:
        spec, metrics = manifest.spec, manifest.metrics
        was_billed = metrics.answered_turns and not spec.capabilities.computes_locally
        if metrics.cost_usd is None and was_billed and manifest.status == "completed":
            self._unpriced = spec.agent.name
        # A call that broke has no total, but its finished turns were paid for.
        cost = metrics.cost_usd or sum(turn.cost_usd or 0 for turn in manifest.turns)
        cost += metrics.judge_cost_usd or 0
        cost += (manifest.caller and manifest.caller.cost_usd) or 0
        self.spent_usd += cost
        if manifest.status == "completed":
            self._per_turn[_agent(spec)].append(cost / metrics.total_turns)
            self._per_call[_agent(spec), spec.script.source, spec.script.casting].append(cost)

    def objection_to(self, upcoming: Iterable[RunSpec]) -> str | None:
        """Why these calls should not be placed, going by what calls like them have cost."""
        if self._unpriced:
            return (
                f"A call to {self._unpriced} reported no usage that could be priced, "
                "so --max-cost-usd cannot be kept."
            )
        expected = sum(map(self._expected, upcoming))
        if round(self.spent_usd + expected, 8) > self.limit_usd:
            return (
                f"Stopped by --max-cost-usd {self.limit_usd:g}: ${self.spent_usd:,.4f} is spent, "
                f"and the next round would cost about ${expected:,.4f}."
            )
        return None

    def _expected(self, spec: RunSpec) -> float:
        if same := self._per_call.get((_agent(spec), spec.script.source, spec.script.casting)):
            return fmean(same)
        return fmean(self._per_turn.get(_agent(spec), [0])) * spec.script.most_turns


def _agent(spec: RunSpec) -> int:
    return spec.batch.agent if spec.batch else 0
