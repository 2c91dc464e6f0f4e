from typing import Annotated

import typer

from voxarena.cli.options import BatchFlags, CallFlags, ReportFlags, with_flag_groups
from voxarena.core.errors import UsageError


@with_flag_groups
def run(
    call: CallFlags,
    batch: BatchFlags,
    report: ReportFlags,
    provider: Annotated[
        str | None, typer.Option(help="Who to call. `local` needs no key.", metavar="NAME")
    ] = None,
    model: Annotated[str | None, typer.Option(help="The provider's model.", metavar="NAME")] = None,
    url: Annotated[
        str | None, typer.Option("--url", help="Where a deployed bot listens.", metavar="URL")
    ] = None,
    header: Annotated[
        list[str] | None,
        typer.Option(help="Sent to the bot, and never stored. Repeat it.", metavar="'NAME: VALUE'"),
    ] = None,
    agent: Annotated[
        str | None, typer.Option(help="An agent file, instead of a provider.", metavar="NAME|FILE")
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(help="One of the provider's options. Repeat it.", metavar="NAME=VALUE"),
    ] = None,
) -> None:
    """Place scripted calls to one agent, and score them."""
    if (provider is None) == (agent is None):
        raise UsageError("Give either --provider or --agent. `--provider local` needs no key.")

    from voxarena.catalog.agents import load_agent
    from voxarena.cli.address import with_address
    from voxarena.cli.calling import agent_of_provider, call_agents, with_options
    from voxarena.runs.workspace import open_workspace

    workspace = open_workspace(report.workdir)
    chosen = load_agent(agent, workspace.workdir) if agent else agent_of_provider(provider or "")
    if model:
        chosen = chosen.model_copy(update={"model": model})
    chosen = with_address(with_options(chosen, option or []), url, header or [])
    call_agents([chosen], workspace, call, batch, report, side_by_side=False)
