import asyncio

import async_solipsism
import pytest

from voxarena.call.mocks import MockTools
from voxarena.catalog.parsing import parse_document
from voxarena.catalog.templates import load_template, template_from
from voxarena.core.errors import CallError
from voxarena.core.workdir import Workdir


@pytest.fixture
def built_in(tmp_path):
    return lambda name: MockTools(load_template(name, Workdir(tmp_path)).template)


@pytest.fixture
def tools_of(tmp_path):
    def build(tool, code=""):
        (tmp_path / "code.py").write_text(code)
        text = (
            f"system_prompt: Help.\nstate: {{n: 0.1, by: {{a: 1}}}}\ntools: [{{name: t, {tool}}}]"
        )
        return MockTools(template_from(parse_document(text, tmp_path / "t.yaml")).template)

    return build


async def test_a_case_fits_whatever_the_letter_case_or_number_form(built_in):
    assert (await built_in("restaurant").run("get_hours", {"day": "SATURDAY"}))["closes"] == "11 pm"
    for number in (25, 25.0, "25", "twenty-five"):
        result = await built_in("dryrun").run("get_order_status", {"order_number": number})
        assert result["status"] == "shipped"


async def test_an_agents_mistakes_get_error_results(built_in):
    tools = built_in("restaurant")
    assert "no tool named" in (await tools.run("order_pizza", {}))["error"]
    assert "day is missing" in (await tools.run("get_hours", {}))["error"]
    assert "must be one of" in (await tools.run("get_hours", {"day": ["x"]}))["error"]


async def test_changes_last_for_one_call_and_arguments_stay_text(built_in):
    tools = built_in("restaurant")
    booking = {"name": "${state.last_confirmation}", "party_size": 4, "time": "19:00"}
    assert (await tools.run("make_reservation", booking))["confirmation_number"] == 482
    assert "error" in await tools.run("make_reservation", booking | {"party_size": "36"})
    assert tools.state == {"reservations": [booking], "last_confirmation": 482}
    assert built_in("restaurant").state["reservations"] == []


async def test_a_change_that_fails_half_way_is_undone(tools_of):
    tools = tools_of("mock: {add: {state.n: 0.2, 'state.by[args.key]': 1}}")
    assert await tools.run("t", {"key": "b"}) == {"error": "Nothing was found for b."}
    assert await tools.run("t", {"key": "A"}) == {"status": "ok"}
    assert tools.state == {"n": 0.3, "by": {"a": 2}}


def test_delays_overlap_and_conditions_see_the_state_after_the_wait(built_in):
    tools = built_in("finance")
    args = {"amount": 3000, "from_account": "savings", "to_account": "checking"}

    async def twice():
        results = await asyncio.gather(*(tools.run("transfer_money", args) for _ in range(2)))
        return sum("error" in each for each in results), asyncio.get_running_loop().time()

    with asyncio.Runner(loop_factory=async_solipsism.EventLoop) as runner:
        assert runner.run(twice()) == (1, pytest.approx(0.3))
    assert tools.state["balances"] == {"checking": 3850, "savings": 1000}


async def test_a_tool_with_no_mock_succeeds(tools_of):
    assert await tools_of("description: Old.").run("t", {"a": 1}) == {"status": "ok"}


@pytest.mark.parametrize("prefix", ["", "async "])
async def test_a_handler_runs_off_the_loop_and_changes_the_state(tools_of, prefix):
    code = (
        f"import threading\n{prefix}def f(args, state):\n    state['n'] = args['n']\n"
        "    return threading.current_thread() is threading.main_thread()"
    )
    tools = tools_of("handler: 'code.py:f'", code)
    assert await tools.run("t", {"n": 5}) is False
    assert tools.state["n"] == 5


@pytest.mark.parametrize("body", ["1 / 0", "raise SystemExit(0)", "return {1}", "state['n'] = {1}"])
async def test_a_handlers_failure_breaks_the_call(tools_of, body):
    tools = tools_of("handler: 'code.py:f'", f"def f(args, state):\n    {body}")
    with pytest.raises(CallError, match=r"code\.py:f failed") as caught:
        await tools.run("t", {})
    assert caught.value.kind == "mock_failed"
    assert tools.state["n"] == 0.1


async def test_a_handler_file_that_cannot_run_breaks_the_call(tools_of):
    tools = tools_of("handler: 'code.py:f'", "from absent_package import f")
    with pytest.raises(CallError, match="absent_package"):
        await tools.run("t", {})
