from typing import Annotated

import typer

from voxarena.cli.options import BatchFlags, CallFlags, ReportFlags, with_flag_groups
from voxarena.core.errors import UsageError

_DEFAULT_PROVIDERS = "gemini,openai"


@with_flag_groups
def compare(
    call: CallFlags,
    batch: BatchFlags,
    report: ReportFlags,
    providers: Annotated[
        str | None,
        typer.Option(help="Who to call.", metavar="A,B", show_default=_DEFAULT_PROVIDERS),
    ] = None,
    agent: Annotated[
        list[str] | None, typer.Option(help="An agent file. Repeat it.", metavar="NAME|FILE")
    ] = None,
    model: Annotated[
        list[str] | None, typer.Option(help="One provider's model.", metavar="PROVIDER=MODEL")
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(help="One provider's option. Repeat it.", metavar="PROVIDER.NAME=VALUE"),
    ] = None,
    gemini_model: Annotated[
        str | None, typer.Option(help="Short for --model gemini=MODEL.", metavar="MODEL")
    ] = None,
    openai_model: Annotated[
        str | None, typer.Option(help="Short for --model openai=MODEL.", metavar="MODEL")
    ] = None,
) -> None:
    """Speak the same scripts to several agents, and say which is better."""
    from voxarena.catalog.agents import load_agent
    from voxarena.cli.calling import agent_of_provider, call_agents, split_pair, with_options
    from voxarena.runs.workspace import open_workspace

    workspace = open_workspace(report.workdir)
    if providers is None:
        providers = "" if agent else _DEFAULT_PROVIDERS
    agents = [agent_of_provider(name) for name in providers.split(",") if name.strip()]
    agents += [load_agent(ref, workspace.workdir) for ref in agent or []]
    if not agents:
        raise UsageError("--providers names no provider.")

    models = dict(split_pair(pair, "--model", "PROVIDER=MODEL") for pair in model or [])
    if strays := models.keys() - {each.provider for each in agents}:
        raise UsageError(f"--model names {', '.join(sorted(strays))}, which is not being called.")
    models = {"gemini": gemini_model or "", "openai": openai_model or ""} | models
    agents = [a.model_copy(update={"model": models.get(a.provider) or a.model}) for a in agents]
    options: dict[str, list[str]] = {each.provider: [] for each in agents}
    for typed in option or []:
        provider, _, pair = typed.partition(".")
        if (own := options.get(provider.strip().lower())) is None:
            form = f"PROVIDER.NAME=VALUE, for one of {', '.join(options)}"
            raise UsageError(f"--option takes {form}, not {typed!r}.")
        own.append(pair)
    agents = [with_options(each, options[each.provider]) for each in agents]
    call_agents(agents, workspace, call, batch, report, side_by_side=True)
