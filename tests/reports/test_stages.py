from types import SimpleNamespace

from rich.console import Console

from voxarena.core.events import Stages
from voxarena.core.manifest import Metrics
from voxarena.reports.stages import stages_table
from voxarena.reports.wording import NOT_MEASURED


def agent(name, stages=None):
    metrics = Metrics(total_turns=1, average_reported_stages_ms=stages)
    return SimpleNamespace(result=SimpleNamespace(agent=name, metrics=metrics))


def test_shares_are_shown_as_the_agents_own_and_only_for_those_that_gave_them():
    assert stages_table([agent("plain")]) is None
    timed = agent("[red]timed", Stages(end_of_turn_ms=300, thinking_ms=100))
    console = Console(width=120)
    with console.capture() as shown:
        console.print(stages_table([timed, agent("plain")]))
    text = " ".join(shown.get().split())
    assert "own account [red]timed plain" in text
    assert f"End of turn 300 ms 75% {NOT_MEASURED}" in text
