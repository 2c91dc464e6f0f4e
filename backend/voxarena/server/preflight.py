"""All that can be known of a launch without downloading, synthesising or dialling."""

from collections.abc import Iterator
from contextlib import contextmanager

from voxarena.catalog.selection import Job
from voxarena.core.agent import Agent
from voxarena.core.errors import UsageError
from voxarena.runs.clips import missing_caller_models
from voxarena.runs.policy import check_requested_agent
from voxarena.runs.workspace import Workspace
from voxarena.scoring.judge.choice import check_judge
from voxarena.server.command_line import command_for
from voxarena.server.editors.shelf import described
from voxarena.server.launch_files import agent_of, job_of
from voxarena.server.launch_models import Launch, Preflight


class Inspection:
    """Goes on past a fault, so that all of them are told at once."""

    def __init__(self, launch: Launch, workspace: Workspace) -> None:
        self._launch = launch
        self._workspace = workspace
        self._missing_keys: list[str] = []
        self._downloads: list[str] = []
        self.problems: list[str] = []
        self.agents: list[Agent] = []
        self.job: Job | None = None
        for named in launch.agents:
            with self._noting_faults():
                self._inspect(agent_of(named, workspace.workdir))
        with self._noting_faults():
            self.job = job_of(launch, workspace)
            self._downloads += missing_caller_models(self.job.script, workspace.settings)
            check_judge(self.job.script, workspace.settings)

    def report(self) -> Preflight:
        job, home = self.job, f"{self._workspace.workdir.path}/"
        return Preflight(
            ready=not (self.problems or self._missing_keys),
            missing_keys=_once(self._missing_keys),
            downloads=_once(self._downloads),
            problems=self.problems,
            warnings=[warning.replace(home, "") for warning in job.warnings] if job else [],
            command=command_for(self._launch, self.agents),
            turns=len(job.script.turns) if job else None,
        )

    def _inspect(self, agent: Agent) -> None:
        # Planning imports Pipecat, which the first page should not wait for.
        from voxarena.runs.plan import adapter_of, with_defaults

        settings, adapter = self._workspace.settings, adapter_of(agent)
        self.agents.append(agent)
        if (key := adapter.info.key_setting) and not settings.get(key):
            self._missing_keys.append(key)
        resolved = with_defaults(agent, settings)
        check_requested_agent(resolved, settings)
        self._downloads += adapter.missing_models(resolved.options)

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except UsageError as error:
            problem = described(self._workspace.workdir, error)
            self.problems = _once([*self.problems, self._workspace.settings.redact(problem)])


def _once(items: list[str]) -> list[str]:
    return list(dict.fromkeys(items))
