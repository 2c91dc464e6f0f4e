"""Run the reference agent. It prints the settings that reach it, as one line of JSON."""

import argparse
import asyncio
import contextlib
import gc
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import TypeAdapter

from voxarena.reference.plan import ANY_MODEL, Plan
from voxarena.reference.server import ReferenceServer
from voxarena.reference.voice import render


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m voxarena.reference", description=__doc__)
    parser.add_argument("plans", nargs="?", type=Path, help='JSON: plans by model, "*" for any')
    parser.add_argument("--folder", type=Path, help="where to keep the account of each call")
    parser.add_argument("--until-eof", action="store_true", help="stop when standard input closes")
    parser.add_argument("--bots", action="store_true", help="speak the bots' protocols too")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch, contextlib.suppress(KeyboardInterrupt):
        folder = (arguments.folder or Path(scratch)).resolve()
        try:
            plans = _read_plans(arguments.plans)
            folder.mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError, RuntimeError) as error:
            parser.error(str(error))
        asyncio.run(_serve(ReferenceServer(plans, folder), arguments.bots, arguments.until_eof))


def _read_plans(path: Path | None) -> dict[str, Plan]:
    # Given bytes, `json.loads` reads UTF-8, UTF-16 and byte order marks alike.
    document = json.loads(path.read_bytes()) if path else {ANY_MODEL: {}}
    plans = TypeAdapter(dict[str, Plan]).validate_python(document)
    # Audio is read now: a bad file is found at once, and no reply waits for the disk.
    for plan in plans.values():
        fillers = [reply.filler for reply in plan.turns] + [plan.reminder]
        for speech in filter(None, [plan.greeting, plan.first_message, *plan.turns, *fillers]):
            render(speech)
    return plans


async def _serve(server: ReferenceServer, bots: bool, until_eof: bool) -> None:
    async with server.listening(bots=bots) as settings:
        # A full collection over the SDKs' types would stop the clockwork for many milliseconds.
        gc.freeze()
        print(json.dumps(settings), flush=True)
        await (asyncio.to_thread(sys.stdin.read) if until_eof else asyncio.Future())


if __name__ == "__main__":
    main()
