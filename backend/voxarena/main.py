"""For `uvicorn voxarena.main:app`. The workdir is BASE_DIR, else the current directory."""

from voxarena.server.app import create_app

app = create_app()
