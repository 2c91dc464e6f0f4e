"""`voxarena calibrate`: how far this machine's figures are from the truth."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from voxarena.runs.calibration_result import Calibration

_FIGURE_NAMES = {"ttfa": "Time to first audio", "stop_latency": "Stop latency"}


class WireProtocol(StrEnum):
    OPENAI = "openai"
    GEMINI = "gemini"


def calibrate(
    output: Annotated[
        Path | None, typer.Option(help="Write the result, with every reading, here as JSON.")
    ] = None,
    turns: Annotated[
        int, typer.Option(min=1, max=500, help="Interrupted turns for each protocol.")
    ] = 40,
    seed: Annotated[int, typer.Option(help="Fixes the delays, levels and padding.")] = 1,
    protocol: Annotated[
        list[WireProtocol] | None,
        typer.Option(case_sensitive=False, help="Only this protocol. Both, unless given."),
    ] = None,
) -> None:
    """Call an agent with known delays, and print the error of our figures. Needs no key."""
    from rich.console import Console
    from rich.progress import Progress

    from voxarena.cli.results import check_writable
    from voxarena.core.events import Event, TurnEnded
    from voxarena.runs import calibrate as calibration
    from voxarena.runs.calibration_calls import count_turns

    if output:
        check_writable(output)
    protocols = [each.value for each in dict.fromkeys(protocol or WireProtocol)]
    console = Console(stderr=True)
    # Drawing takes time from the calls, so it is done only when a turn ends.
    with Progress(
        console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    ) as progress:
        task = progress.add_task("Calibrating", total=count_turns(turns) * len(protocols))

        def on_event(_spec: object, event: Event) -> None:
            if isinstance(event, TurnEnded):
                progress.update(task, advance=1, refresh=True)

        result = calibration.calibrate(protocols, turns, seed, on_event)
    _show(result)
    if output:
        output.write_text(result.model_dump_json(indent=2) + "\n", encoding="utf-8")
    raise typer.Exit(result.exit_code)


def _show(result: "Calibration") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from voxarena.core.errors import ExitCode

    numbers = (Column(name, justify="right") for name in ("Measured", "Bias", "p50", "p95", "Max"))
    table = Table("Protocol", "Figure", *numbers, title="Error, in ms", box=box.SIMPLE_HEAD)
    for error in result.errors:
        sizes = (error.p50_ms, error.p95_ms, error.max_ms)
        table.add_row(
            error.protocol,
            _FIGURE_NAMES[error.figure],
            f"{error.measured} of {error.planned}",
            "-" if error.bias_ms is None else f"{error.bias_ms:+.1f}",
            *("-" if size is None else f"{size:.1f}" for size in sizes),
        )
    Console().print(table)
    for fault in result.faults:
        typer.echo(fault, err=True)
    limit = f"{result.limit_ms:g} ms"
    verdicts = {
        ExitCode.PASSED: f"Passed: every p95 is within {limit}.",
        ExitCode.GATE_FAILED: f"Failed: a p95 is over {limit}. Is the machine busy?",
        ExitCode.NOT_MEASURED: "Not measured: some turns gave no figure.",
    }
    typer.echo(verdicts[result.exit_code])
    if result.harness_lag_p95_ms is not None:
        typer.echo(f"The harness ran {result.harness_lag_p95_ms:g} ms late at p95.")
