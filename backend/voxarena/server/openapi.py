"""Prints the API's description, from which the panel's client is generated."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from voxarena.server.app import create_app

if __name__ == "__main__":
    with TemporaryDirectory() as empty:
        print(json.dumps(create_app(Path(empty)).openapi(), indent=2))
