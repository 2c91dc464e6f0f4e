import pytest

from tests.support.judge import VENDORS, judge_stand_in
from tests.support.virtual_call import place, turn
from voxarena.core.script import Evaluation
from voxarena.core.workdir import RunFolder
from voxarena.runs.judging import JudgingStep
from voxarena.settings import Settings

REPLIES = [
    "We close at ten pm. Parking is free, and the set menu is $45.",
    "You're welcome. Goodbye!",
]


@pytest.fixture(scope="session")
def call(tmp_path_factory):
    """Scored by the rules, which find the invented price and cannot find the free parking."""

    async def behave(agent):
        await agent.after_caller_ends(300)
        await agent.use(("c1", "get_hours", {}))
        await agent.say(REPLIES[0])
        await agent.after_caller_ends(300)
        await agent.say(REPLIES[1])

    turns = [turn("hours", text="When do you close?", tool="get_hours"), turn("bye", text="Thanks")]
    return place(tmp_path_factory.mktemp("call"), behave, turns)


@pytest.fixture
def evaluated(call):
    script = call.spec.script
    own = [Evaluation(name="hours", prompt="It gives the closing time.")]
    turns = [script.turns[0].model_copy(update={"evaluations": own}), script.turns[1]]
    whole = [Evaluation(name="name", prompt="It asks for the caller's name.")]
    script = script.model_copy(update={"turns": turns, "evaluations": whole})
    return call.model_copy(update={"spec": call.spec.model_copy(update={"script": script})})


@pytest.fixture(params=VENDORS)
def vendor(request):
    return request.param


@pytest.fixture
def judged(vendor, tmp_path):
    """Gives the judged manifest, and the requests that the stand-in got."""

    def judge(manifest, *replies, **env):
        with judge_stand_in(*replies) as server:
            step = JudgingStep(Settings(environment=server.env(vendor) | env))
            return step.apply(manifest, RunFolder(tmp_path)), server.requests

    return judge
