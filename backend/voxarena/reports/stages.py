"""Where the time to answer went, for agents that say."""

from rich import box
from rich.table import Table

from voxarena.core.events import Stages
from voxarena.core.result import AgentVerdict
from voxarena.reports.screen import plain
from voxarena.reports.wording import NOT_MEASURED, ms, percent


def stages_table(agents: list[AgentVerdict]) -> Table | None:
    accounts = [agent.result.metrics.average_reported_stages_ms for agent in agents]
    if not any(accounts):
        return None
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("Mean time to answer, by the agent's own account")
    for agent in agents:
        table.add_column(plain(agent.result.agent), justify="right", overflow="fold")
    for stage in Stages.model_fields:
        label = stage.removesuffix("_ms").replace("_", " ").capitalize()
        table.add_row(label, *(_share(account, stage) for account in accounts))
    return table


def _share(account: Stages | None, stage: str) -> str:
    if account is None:
        return NOT_MEASURED
    spent = dict(account)
    total_ms = sum(spent.values())
    return f"{ms(spent[stage])} {percent(spent[stage] / total_ms if total_ms else None):>5}"
