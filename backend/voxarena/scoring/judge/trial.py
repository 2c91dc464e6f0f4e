"""Tries the judge on a made-up call, as a real one would be judged."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from voxarena.core.agent import Agent
from voxarena.core.manifest import Manifest, Metrics, TurnResult
from voxarena.core.provider import Capabilities
from voxarena.core.script import Script, Turn
from voxarena.core.spec import RunSpec
from voxarena.core.template import Template
from voxarena.llm.base_model import TextModel
from voxarena.scoring.judge.judge import Judge

_ASKED = "Can I park at the bakery?"
_INVENTED = "Yes, we have free valet parking on the roof."


def try_judge(model: TextModel) -> str | None:
    """Blocks, and gives what is wrong with it, if anything."""
    with TemporaryDirectory(prefix="voxarena-judge-") as cache:
        judged = asyncio.run(Judge(model).rule_on(_sample(), Path(cache)))
    if judged.judge and judged.judge.message:
        return judged.judge.message
    if judged.turns[0].evaluation_passed:
        return f"{model.name} answered, but missed an invented claim in a sample call."
    return None


def _sample() -> Manifest:
    spec = RunSpec(
        run_id="sample",
        agent=Agent(name="sample", provider="sample"),
        capabilities=Capabilities(),
        template=Template(
            id="bakery", system_prompt="You answer a bakery's phone. There is no parking."
        ),
        script=Script(turns=[Turn(id="parking", text=_ASKED)]),
        clips={},
    )
    turn = TurnResult(
        utterance_id="parking",
        text_input=_ASKED,
        status="answered",
        transcript_output=_INVENTED,
        evaluation_passed=True,
    )
    return Manifest(
        run_id=spec.run_id,
        provider=spec.agent.provider,
        model=None,
        status="completed",
        created_at=datetime.now(UTC),
        prompt_hash=spec.prompt_hash,
        tool_schema_hash=spec.tool_schema_hash,
        versions={},
        metrics=Metrics(total_turns=1),
        turns=[turn],
        spec=spec,
    )
