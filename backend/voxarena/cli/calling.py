"""What `run` and `compare` both do once they know whom to call."""

from voxarena.cli.options import CallFlags, ReportFlags
from voxarena.cli.results import check_destinations, deliver
from voxarena.core.agent import Agent
from voxarena.core.errors import UsageError
from voxarena.reports.live import LiveTranscript
from voxarena.reports.screen import Screen
from voxarena.runs.execute import place_calls
from voxarena.runs.prepare import prepare_calls
from voxarena.runs.recover import recover_abandoned
from voxarena.runs.request import Request
from voxarena.runs.typed_options import read_options
from voxarena.runs.workspace import Workspace


def agent_of_provider(name: str) -> Agent:
    provider = name.strip().lower()
    return Agent(name=provider, provider=provider)


def with_options(agent: Agent, pairs: list[str]) -> Agent:
    typed = dict(split_pair(pair, "--option", "NAME=VALUE") for pair in pairs)
    return agent.model_copy(update={"options": agent.options | read_options(agent.provider, typed)})


def split_pair(pair: str, flag: str, form: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in pair.partition("="))
    if not name or not value:
        raise UsageError(f"{flag} takes {form}, not {pair!r}.")
    return name.lower(), value


def call_agents(
    agents: list[Agent],
    workspace: Workspace,
    call: CallFlags,
    report: ReportFlags,
    *,
    side_by_side: bool,
) -> None:
    check_destinations(report)
    screen = Screen()
    request = Request(
        agents=agents,
        template=call.template,
        script=call.script,
        num_turns=call.num_turns,
        transport=call.transport,
        waits=dict(split_pair(pair, "--wait", "NAME=SECONDS") for pair in call.wait or []),
    )
    plans = prepare_calls(request, workspace, screen.warn)
    recover_abandoned(workspace)
    live = None if report.quiet else LiveTranscript(screen, name_agents=len(plans) > 1).show
    deliver(place_calls(plans, workspace, live), workspace, report, side_by_side=side_by_side)
