from typing import Annotated

import typer

from voxarena.cli.options import WorkdirOption


def ui(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(help="0 takes any free one.", min=0, max=65535, show_default="PORT, or 8000"),
    ] = None,
    workdir: WorkdirOption = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only serve.")] = False,
) -> None:
    """Open the control panel."""
    import uvicorn

    from voxarena.server.app import create_app

    app = create_app(workdir)
    if port is None:
        port = int(app.state.workspace.settings.require("PORT"))
    uvicorn.run(app, host=host, port=port, log_level="warning")
