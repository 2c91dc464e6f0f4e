"""The calls that a user asks for, and the template and script that this comes to."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import ValidationError

from voxarena.catalog.seed import seed_workdir
from voxarena.catalog.selection import Job, select_job
from voxarena.core.agent import Agent
from voxarena.core.errors import UsageError
from voxarena.core.script import Script
from voxarena.core.waits import Waits
from voxarena.runs.workspace import Workspace

TRANSPORTS = ("direct-injection",)


@dataclass(frozen=True)
class Request:
    agents: list[Agent]
    template: str | None = None
    script: Path | None = None
    num_turns: int | None = None
    transport: str = TRANSPORTS[0]
    waits: dict[str, str] = field(default_factory=dict)
    """By name, in seconds, as typed. They replace the script's own."""


def requested_job(request: Request, workspace: Workspace) -> Job:
    if request.transport not in TRANSPORTS:
        known = ", ".join(TRANSPORTS)
        raise UsageError(f"The transport {request.transport!r} is not available. Use: {known}.")
    seed_workdir(workspace.workdir)
    active = workspace.settings.require("ACTIVE_TEMPLATE")
    job = select_job(workspace.workdir, request.template, request.script, active)
    return replace(job, script=_adjusted(job.script, request))


def _adjusted(script: Script, request: Request) -> Script:
    if unknown := request.waits.keys() - Waits.model_fields.keys():
        known = ", ".join(Waits.model_fields)
        raise UsageError(f"No wait is named {', '.join(sorted(unknown))}. They are: {known}.")
    try:
        waits = Waits.model_validate(script.waits.model_dump() | request.waits)
    except ValidationError as error:
        fault = error.errors()[0]
        raise UsageError(f"The wait {fault['loc'][0]}: {fault['msg']}.") from error
    return script.model_copy(update={"turns": script.turns[: request.num_turns], "waits": waits})
