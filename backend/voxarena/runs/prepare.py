"""All that can fail before a call, done before any is placed."""

from collections.abc import Callable

from voxarena.runs.clips import prepare_clips
from voxarena.runs.plan import Plan, plan_call, resolve_agent
from voxarena.runs.request import Request, requested_job
from voxarena.runs.workspace import Workspace


def prepare_calls(
    request: Request, workspace: Workspace, warn: Callable[[str], None]
) -> list[Plan]:
    settings = workspace.settings
    job = requested_job(request, workspace)
    for warning in job.warnings:
        warn(warning)
    # A missing key is found before anything is downloaded or synthesised.
    agents = [resolve_agent(agent, settings) for agent in request.agents]
    clips = prepare_clips(job.script, settings)
    return [plan_call(agent, job.template, job.script, clips, settings) for agent in agents]
